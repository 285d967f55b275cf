// Turns taps into moves in the fast game. It never adds up: the child does that, and the server judges.

import { cue, speak } from "../sound.js";
import { calledPotion } from "./potions.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Card} Card */
/** @typedef {import("../types.js").Potion} Potion */
/** @typedef {{kind: "need", potion: Potion} | {kind: "muted" | "call_first" | "floor_taken" | "too_many" | "not_your_turn"}} Hint */

// A finger that was already on its way when a potion was won is meant for that potion.
const OLD_POTION_MS = 500;
const MOST_CHOSEN = 5;

export class FastHand {
  /** @param {import("../net/seat.js").Seat} seat @param {View} view @param {(hint: Hint) => void} hint */
  constructor(seat, view, hint) {
    this.seat = seat;
    this.hint = hint;
    /** The view on screen, which can be a frame behind the seat's. */
    this.view = view;
    /** @type {Card[]} */
    this.chosen = [];
    /** By place. @type {Map<number, {potion: Potion, view: View, chosen: Card[], untilMs: number}>} */
    this.justWon = new Map();
  }

  get claim() {
    return this.seat.unanswered[0];
  }

  get marks() {
    return { chosen: this.chosen.map(({ id }) => id), heard: this.claim?.cards ?? [] };
  }

  get filled() {
    return this.claim?.cards?.length ?? this.chosen.length;
  }

  /** The places where a tap is still for the potion that was there before. */
  get freshPlaces() {
    return [...this.justWon].filter(([, { untilMs }]) => performance.now() < untilMs).map(([place]) => place);
  }

  /** @param {View} view about to be painted */
  see(view) {
    const before = this.view;
    this.view = view;
    if (view === before) return;
    for (const potion of before.potions) {
      if (view.potions.some(({ id }) => id === potion.id)) continue;
      const untilMs = performance.now() + OLD_POTION_MS;
      this.justWon.set(potion.place, { potion, view: before, chosen: this.chosen, untilMs });
    }
    const lostCard = this.chosen.some((card) => !view.cards.some(({ id }) => id === card.id));
    const lostFloor = before.floor === this.seat.player && view.floor !== before.floor;
    if (lostCard || lostFloor) this.chosen = [];
    this.showIfFull();
  }

  /** @param {Card} card */
  tapCard(card) {
    const { view, seat } = this;
    if (view.claim === "call" && view.floor !== seat.player && this.claim?.type !== "call") {
      return this.hint({ kind: this.obstacle() ?? "call_first" });
    }
    if (this.claim?.cards?.includes(card.id)) return;
    if (this.chosen.some(({ id }) => id === card.id)) {
      this.chosen = this.chosen.filter(({ id }) => id !== card.id);
      return cue("release");
    }
    if (this.chosen.length === MOST_CHOSEN) return this.hint({ kind: "too_many" });
    this.chosen = [...this.chosen, card];
    cue("choose");
    speak(String(card.value));
    this.showIfFull();
  }

  obstacle() {
    if (this.seat.me?.muted) return "muted";
    return this.view.floor == null ? null : "floor_taken";
  }

  /** @param {number} place @param {number} tapMs */
  tapPotion(place, tapMs) {
    if (this.claim) return;
    const won = this.justWon.get(place);
    const old = won && tapMs < won.untilMs ? won : null;
    const view = old?.view ?? this.view;
    const potion = view.potions.find((open) => open.place === place);
    if (!potion) return;
    if (this.view.floor === this.seat.player)
      return this.hint({ kind: "need", potion: calledPotion(this.view) ?? potion });
    const obstacle = this.obstacle();
    if (obstacle) return this.hint({ kind: obstacle });
    if (view.claim === "call") {
      const at = this.seat.stamps.forCall(view, tapMs);
      this.seat.play({ type: "call", number: potion.number, potion: potion.id, seen: view.version, at });
      return cue("heard");
    }
    const cards = old && this.chosen.length === 0 ? old.chosen : this.chosen;
    if (cards.length < 2) return old ? undefined : this.hint({ kind: "need", potion });
    if (old) old.chosen = [];
    const ids = cards.map(({ id }) => id);
    this.shout(potion, cards, view, this.seat.stamps.forShout(potion.id, ids, tapMs));
  }

  /** With the floor, filling the called potion's slots is the shout. */
  showIfFull() {
    const potion = calledPotion(this.view);
    if (!potion || this.view.floor !== this.seat.player || this.claim?.type === "shout") return;
    if (this.chosen.length >= potion.count) this.shout(potion, this.chosen.slice(0, potion.count), this.view);
  }

  /** @param {Potion} potion @param {Card[]} cards @param {View} seen @param {number} [at] */
  shout({ number, id: potion }, cards, seen, at) {
    this.chosen = [];
    const move = { type: "shout", number, potion, cards: cards.map(({ id }) => id), seen: seen.version, at };
    this.seat.play(
      move,
      cards.map(({ value }) => Number(value)),
    );
    cue("heard");
  }

  /** @param {import("../types.js").Verdict} verdict @param {import("../types.js").Move} move */
  judged({ result }, move) {
    if (result === "wrong" || (move.type === "call" && result !== "ok")) this.chosen = [];
    if (result !== "refused" || !move.cards || this.chosen.length || this.view.claim === "call") return;
    // A refusal costs nothing, not even the cards chosen.
    const open = this.view.cards.filter(({ id }) => move.cards?.includes(id));
    if (open.length === move.cards.length) this.chosen = open;
  }
}
