// Turns taps into moves in the slow game, for whichever child at this tablet has the turn.

import { cue } from "../sound.js";
import { giveHint } from "./prompts.js";
import { fewestCards, showPieces } from "./state.js";

/** @typedef {import("../net/seat.js").Seat} Seat */

// On a shared tablet the second half of a double tap would pass the next child's turn.
const DOUBLE_TAP_MS = 600;

export class SlowHand {
  /** @param {import("./state.js").TableState} state @param {Seat} _shown @param {() => Seat[]} seats */
  constructor(state, _shown, seats) {
    this.state = state;
    this.seats = seats;
    this.passedAtMs = -Infinity;
  }

  /** The seat at this tablet that has the turn. */
  get seat() {
    return this.seats().find(({ player }) => player === this.state.view.turn);
  }

  get claim() {
    return this.seat?.unanswered.find(({ type }) => type !== "flip");
  }

  get heard() {
    return this.seat?.unanswered.flatMap((move) => (move.type === "flip" ? move.card : [])) ?? [];
  }

  get filled() {
    return this.state.view.cards.filter(({ value }) => value !== null).length;
  }

  /** The seat that may move now, if any. */
  mover() {
    if (!this.seat) giveHint(this.state, { kind: "not_your_turn" });
    return this.state.view.turning_back || this.claim ? undefined : this.seat;
  }

  /** @param {import("../../shared/messages.js").SeenCard} card */
  tapCard({ id, value }) {
    const seat = this.mover();
    if (seat && value === null && !this.heard.includes(id)) seat.play({ type: "flip", card: id });
  }

  /** @param {number} place */
  tapPotion(place) {
    const seat = this.mover();
    const potion = this.state.view.potions.find((open) => open.place === place);
    if (!seat || !potion) return;
    if (this.filled + this.heard.length < fewestCards(potion))
      return giveHint(this.state, { kind: "need", potion });
    seat.play({ type: "brew", number: potion.number, potion: potion.id });
    cue("heard");
  }

  /** @param {number} tapMs */
  pass(tapMs) {
    const seat = this.mover();
    if (!seat || (this.filled + this.heard.length === 0 && tapMs - this.passedAtMs < DOUBLE_TAP_MS)) return;
    this.passedAtMs = tapMs;
    seat.play({ type: "pass" });
    cue("release");
  }

  see() {
    showPieces(this.state);
  }

  tapBehind() {}

  judged() {}
}
