// Turns taps into moves in the slow game, for whichever child at this tablet has the turn.

import { cue } from "../sound.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../net/seat.js").Seat} Seat */

// On a shared tablet the second half of a double tap would pass the next child's turn.
const DOUBLE_TAP_MS = 600;

export class SlowHand {
  /** @param {() => Seat[]} seats @param {View} view @param {(hint: import("./fast-hand.js").Hint) => void} hint */
  constructor(seats, view, hint) {
    this.seats = seats;
    this.view = view;
    this.hint = hint;
    this.passedAtMs = -Infinity;
    /** @type {number[]} */
    this.freshPlaces = [];
  }

  /** The seat at this tablet that has the turn. */
  get seat() {
    return this.seats().find(({ player }) => player === this.view.turn);
  }

  get claim() {
    return this.seat?.unanswered.find(({ type }) => type !== "flip");
  }

  get marks() {
    return {
      chosen: /** @type {number[]} */ ([]),
      heard: this.seat?.unanswered.flatMap(({ card }) => card ?? []) ?? [],
    };
  }

  get filled() {
    return this.view.cards.filter(({ value }) => value !== null).length;
  }

  /** @param {View} view */
  see(view) {
    this.view = view;
  }

  /** The seat that may move now, if any. */
  mover() {
    if (!this.seat) this.hint({ kind: "not_your_turn" });
    return this.view.turning_back || this.claim ? undefined : this.seat;
  }

  /** @param {import("../types.js").Card} card */
  tapCard({ id, value }) {
    const seat = this.mover();
    if (seat && value === null && !this.marks.heard.includes(id)) seat.play({ type: "flip", card: id });
  }

  /** @param {number} place */
  tapPotion(place) {
    const seat = this.mover();
    const potion = this.view.potions.find((open) => open.place === place);
    if (!seat || !potion) return;
    if (this.filled + this.marks.heard.length < 2) return this.hint({ kind: "need", potion });
    seat.play({ type: "brew", number: potion.number, potion: potion.id });
    cue("heard");
  }

  /** @param {number} tapMs */
  pass(tapMs) {
    const seat = this.mover();
    if (!seat || (this.filled + this.marks.heard.length === 0 && tapMs - this.passedAtMs < DOUBLE_TAP_MS))
      return;
    this.passedAtMs = tapMs;
    seat.play({ type: "pass" });
    cue("release");
  }

  judged() {}
}
