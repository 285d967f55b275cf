// Turns taps into moves in the fast game. It never adds up: the child does that, and the server judges.

import { SLIP_MS } from "../slips.js";
import { cue } from "../sound.js";
import { speakNumber } from "../voice.js";
import { brewerOf, holds, keptAfter, viewOfClaim } from "./kept.js";
import { giveHint } from "./prompts.js";
import { calledPotion, choose, fewestCards, keepWon, noteSwapped, showPieces } from "./state.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {import("../../shared/messages.js").SeenCard} Card */
/** @typedef {import("../../shared/messages.js").PlacedPotion} Potion */
/** @typedef {import("../net/seat.js").Seat} Seat */

// Filling the slots ends a call, but many children then tap the potion, as they would to shout.
const AFTER_OWN_CALL_MS = 1500;
const MOST_CHOSEN = 5;

export class FastHand {
  /** @param {import("./state.js").TableState} state @param {Seat} seat */
  constructor(state, seat) {
    this.state = state;
    this.seat = seat;
    this.lastTap = { card: -1, atMs: -Infinity };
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

  /** The views that the pieces on screen come from. */
  get views() {
    return [...(this.state.kept?.views ?? []), this.state.view];
  }

  /** @param {View} before the view that the state's has replaced */
  see(before) {
    const { state, seat } = this;
    const [{ view }, nowMs] = [state, performance.now()];
    const kept = view === before ? state.kept : keptAfter(state, before, nowMs);
    const finishing = kept && nowMs < kept.untilMs && (state.chosen.length > 0 || this.claim);
    this.show(finishing ? kept : null, [...(state.kept?.views ?? []), before]);
    if (view === before) return;
    if (before.floor === seat.player && view.floor !== before.floor) choose(state, []);
    this.showIfFull();
  }

  /**
   * @param {import("./kept.js").Kept | null} kept
   * @param {readonly View[]} views those that the pieces on screen came from until now
   * @param {boolean} [done] whether the child has finished with the potions that go
   */
  show(kept, views, done = false) {
    const { state } = this;
    const [{ shown: before, chosen, view }, nowMs] = [state, performance.now()];
    showPieces(state, kept);
    const { potions, cards } = state.shown;
    for (const potion of before.potions.filter((each) => !holds(potions, each))) {
      const own = brewerOf(view, potion) === state.player;
      const untilMs = nowMs + (own && view.claim === "call" ? AFTER_OWN_CALL_MS : SLIP_MS);
      keepWon(state, { potion, views, chosen, done: done || own, untilMs });
    }
    const places = before.cards
      .filter((old) => cards.some(({ id, place }) => place === old.place && id !== old.id))
      .map(({ place }) => place);
    if (places.length) noteSwapped(state, { places, untilMs: nowMs + SLIP_MS });
    if (!chosen.every((card) => holds(cards, card))) choose(state, []);
  }

  /** @param {Card} card @param {number} tapMs */
  tapCard(card, tapMs) {
    const { state, seat, lastTap } = this;
    const { view, swapped } = state;
    if (card.id === lastTap.card && tapMs < lastTap.atMs + SLIP_MS) return;
    if (swapped.places.includes(card.place) && tapMs < swapped.untilMs) return;
    this.lastTap = { card: card.id, atMs: tapMs };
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
    speakNumber(card.value);
    this.showIfFull();
  }

  obstacle() {
    if (this.seat.me?.muted) return "muted";
    return this.state.view.floor == null ? null : "floor_taken";
  }

  /** @param {number} place @param {number} tapMs */
  tapPotion(place, tapMs) {
    const { state, seat } = this;
    this.lastTap.card = -1;
    const old = state.justWon.find(({ potion, untilMs }) => potion.place === place && tapMs < untilMs);
    if (this.claim || old?.done) return;
    const potion = old?.potion ?? state.shown.potions.find((open) => open.place === place);
    if (!potion) return;
    if (state.view.floor === seat.player)
      return giveHint(state, { kind: "need", potion: calledPotion(state.view) ?? potion });
    const obstacle = this.obstacle();
    if (obstacle) return giveHint(state, { kind: obstacle });
    const cards = old && state.chosen.length === 0 ? old.chosen : state.chosen;
    const view = viewOfClaim(old?.views ?? this.views, potion, cards);
    if (view.claim === "call") {
      const at = seat.stamps.forCall(view, tapMs);
      seat.play({ type: "call", number: potion.number, potion: potion.id, seen: view.version, at });
      return cue("heard");
    }
    if (cards.length < fewestCards(potion)) return old ? undefined : this.fallShort(potion, tapMs);
    if (old) keepWon(state, { ...old, done: true });
    const ids = cards.map(({ id }) => id);
    this.shout(potion, cards, view, seat.stamps.forShout(potion.id, ids, tapMs));
  }

  /** A tap on a potion with too few cards in hand. @type {(potion: Potion, tapMs: number) => void} */
  fallShort(potion) {
    giveHint(this.state, { kind: "need", potion });
  }

  /** Brings the waiting potion forward. That is no shout yet, so a finger that strays there is not muted.
   * @param {number} place @param {number} tapMs */
  tapBehind(place, tapMs) {
    const { kept } = this.state;
    if (!kept || tapMs < kept.changedMs + SLIP_MS) return this.tapPotion(place, tapMs);
    this.show(null, this.views, true);
    cue("choose");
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
    if (state.kept && result !== "refused") this.show(null, this.views, true);
    if (result === "wrong" || (move.type === "call" && result !== "ok")) choose(state, []);
    if (result !== "refused" || move.type !== "shout" || state.chosen.length || state.view.claim === "call")
      return;
    // A refusal costs nothing, not even the cards chosen.
    const open = state.view.cards.filter(({ id }) => move.cards.includes(id));
    if (open.length === move.cards.length) choose(state, open);
  }
}
