// Turns taps into moves in the fast game. It never adds up: the child does that, and the server judges.

import { cue, speak } from "../sound.js";
import { giveHint } from "./prompts.js";
import { calledPotion, choose, keepWon } from "./state.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {import("../../shared/messages.js").SeenCard} Card */
/** @typedef {import("../../shared/messages.js").PlacedPotion} Potion */
/** @typedef {import("../net/seat.js").Seat} Seat */

// A finger that was already on its way when a potion was won is meant for that potion.
const OLD_POTION_MS = 500;
const MOST_CHOSEN = 5;

export class FastHand {
  /** @param {import("./state.js").TableState} state @param {Seat} seat */
  constructor(state, seat) {
    this.state = state;
    this.seat = seat;
  }

  get claim() {
    return this.seat.unanswered[0];
  }

  get heard() {
    return this.claim?.type === "shout" ? this.claim.cards : [];
  }

  get filled() {
    return this.heard.length || this.state.chosen.length;
  }

  /** @param {View} before the view that the state's has replaced */
  see(before) {
    const { state, seat } = this;
    const { view } = state;
    if (view === before) return;
    for (const potion of before.potions) {
      if (view.potions.some(({ id }) => id === potion.id)) continue;
      const untilMs = performance.now() + OLD_POTION_MS;
      keepWon(state, { potion, view: before, chosen: state.chosen, untilMs });
    }
    const lostCard = state.chosen.some((card) => !view.cards.some(({ id }) => id === card.id));
    const lostFloor = before.floor === seat.player && view.floor !== before.floor;
    if (lostCard || lostFloor) choose(state, []);
    this.showIfFull();
  }

  /** @param {Card} card */
  tapCard(card) {
    const { state, seat } = this;
    const { view } = state;
    if (view.claim === "call" && view.floor !== seat.player && this.claim?.type !== "call") {
      return giveHint(state, { kind: this.obstacle() ?? "call_first" });
    }
    if (this.heard.includes(card.id)) return;
    const others = state.chosen.filter(({ id }) => id !== card.id);
    if (others.length < state.chosen.length) {
      choose(state, others);
      return cue("release");
    }
    if (state.chosen.length === MOST_CHOSEN) return giveHint(state, { kind: "too_many" });
    choose(state, [...state.chosen, card]);
    cue("choose");
    speak(String(card.value));
    this.showIfFull();
  }

  obstacle() {
    if (this.seat.me?.muted) return "muted";
    return this.state.view.floor == null ? null : "floor_taken";
  }

  /** @param {number} place @param {number} tapMs */
  tapPotion(place, tapMs) {
    const { state, seat } = this;
    if (this.claim) return;
    const won = state.justWon.find(({ potion }) => potion.place === place);
    const old = won && tapMs < won.untilMs ? won : null;
    const view = old?.view ?? state.view;
    const potion = view.potions.find((open) => open.place === place);
    if (!potion) return;
    if (state.view.floor === seat.player)
      return giveHint(state, { kind: "need", potion: calledPotion(state.view) ?? potion });
    const obstacle = this.obstacle();
    if (obstacle) return giveHint(state, { kind: obstacle });
    if (view.claim === "call") {
      const at = seat.stamps.forCall(view, tapMs);
      seat.play({ type: "call", number: potion.number, potion: potion.id, seen: view.version, at });
      return cue("heard");
    }
    const cards = old && state.chosen.length === 0 ? old.chosen : state.chosen;
    if (cards.length < 2) return old ? undefined : giveHint(state, { kind: "need", potion });
    if (old) keepWon(state, { ...old, chosen: [] });
    const ids = cards.map(({ id }) => id);
    this.shout(potion, cards, view, seat.stamps.forShout(potion.id, ids, tapMs));
  }

  /** With the floor, filling the called potion's slots is the shout. */
  showIfFull() {
    const { state, seat } = this;
    const potion = calledPotion(state.view);
    if (!potion || state.view.floor !== seat.player || this.claim?.type === "shout") return;
    if (state.chosen.length >= potion.count)
      this.shout(potion, state.chosen.slice(0, potion.count), state.view);
  }

  /** @param {Potion} potion @param {readonly Card[]} cards @param {View} seen @param {number} [at] */
  shout({ number, id: potion }, cards, seen, at) {
    choose(this.state, []);
    this.seat.play({
      type: "shout",
      number,
      potion,
      cards: cards.map(({ id }) => id),
      seen: seen.version,
      at,
    });
    cue("heard");
  }

  pass() {}

  /** @param {import("../../shared/messages.js").Verdict} verdict @param {import("../net/outbox.js").Move} move */
  judged({ result }, move) {
    const { state } = this;
    if (result === "wrong" || (move.type === "call" && result !== "ok")) choose(state, []);
    if (result !== "refused" || move.type !== "shout" || state.chosen.length || state.view.claim === "call")
      return;
    // A refusal costs nothing, not even the cards chosen.
    const open = state.view.cards.filter(({ id }) => move.cards.includes(id));
    if (open.length === move.cards.length) choose(state, open);
  }
}
