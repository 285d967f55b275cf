// A task's taps. In a race too few cards are only ever a question, but here that could go on for good.

import { cue } from "../sound.js";
import { FastHand } from "../table/fast-hand.js";
import { drawEyeTo } from "../table/state.js";

// Quicker taps than this are one try.
const ONE_TRY_MS = 1000;
// After so many the hand shows the way, and any more go to the server, which explains and in the end glows.
const FREE_TRIES = 2;

export class TaskHand extends FastHand {
  /** @param {import("../table/state.js").TableState} state @param {import("./desk.js").Desk} desk */
  constructor(state, desk) {
    super(state, desk);
    this.desk = desk;
    this.triedAtMs = -Infinity;
    this.tries = { empty: 0, short: 0 };
  }

  get isLost() {
    return this.tries.empty + this.tries.short >= FREE_TRIES;
  }

  beginTask() {
    this.tries = { empty: 0, short: 0 };
  }

  /** @type {FastHand["fallShort"]} */
  fallShort(potion, tapMs) {
    const { state, tries } = this;
    if (tapMs >= this.triedAtMs + ONE_TRY_MS) {
      this.triedAtMs = tapMs;
      if (state.chosen.length === 0) tries.empty++;
      else if (++tries.short > FREE_TRIES) return this.shout(potion, state.chosen, state.view);
    }
    if (!this.desk.task?.mistake) return super.fallShort(potion, tapMs);
    // The hint would cover the mistake's dots.
    cue("hint");
    drawEyeTo(state, { kind: "potion", place: potion.place });
  }

  /** @type {FastHand["shout"]} */
  shout(...claim) {
    this.triedAtMs = performance.now();
    super.shout(...claim);
  }
}
