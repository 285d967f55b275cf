// A table in play: carries its seats' views, taps and verdicts into the state, and has that drawn.
// A page can hold several, each on seats of its own.

import { gameOf } from "../../shared/games.js";
import { setAttribute } from "../widgets.js";
import { FastHand } from "./fast-hand.js";
import { News } from "./news.js";
import { Renderer } from "./renderer.js";
import { SlowHand } from "./slow-hand.js";
import { drawEyeTo, hush, isMuted, newTable, noteTap, see, showHand } from "./state.js";

/** @typedef {import("../net/seat.js").Seat} Seat */

const HANDS = { fast: FastHand, slow: SlowHand };
const TICK_MS = 250;
// Long enough to watch the last potion reach its shelf.
const LAST_BREW_MS = 2000;
const LAST_VERDICT_MS = 3000;

export class TableScreen {
  /**
   * @param {Seat} seat the seat whose view is drawn
   * @param {() => Seat[]} seats all the seats that play from this table
   * @param {() => void} redraw asks for an `update` in the next frame
   * @param {import("./renderer.js").Frame} [frame]
   * @param {import("../widgets.js").Part} [extra] one more control for the top row
   * @param {(potion: import("./state.js").Potion) => boolean} [teaches] may take over an empty hand's tap
   */
  constructor(seat, seats, redraw, frame, extra, teaches) {
    this.teaches = teaches;
    this.seat = seat;
    this.seats = seats;
    this.redraw = redraw;
    this.state = newTable(seat);
    this.hand = new HANDS[gameOf(this.state.view).hand](this.state, seat, seats);
    this.news = new News(this.state);
    this.renderer = new Renderer(this.state, this.tap.bind(this), redraw, frame, extra);
    this.lastVerdictMs = -Infinity;
    this.deafUntilMs = -Infinity;
    this.element = this.renderer.element;
    // Countdowns run and bubbles pass between views.
    this.ticker = setInterval(redraw, TICK_MS);
  }

  /** For a table that takes a task's place: a finger may be on its way to the task. @param {number} forMs */
  ignoreTapsFor(forMs) {
    this.deafUntilMs = performance.now() + forMs;
    setAttribute(this.renderer.element, "data-deaf", true);
  }

  /** @param {import("./state.js").Target} target @param {number} tapMs */
  tap(target, tapMs) {
    if (tapMs < this.deafUntilMs) return;
    const { state, hand } = this;
    const { status, view } = this.seat;
    const inPlay = view?.phase === "playing" || (view?.phase === "over" && state.kept);
    if (status === "online" && view && inPlay && !document.hidden) {
      hush(state, ["need", "how_to_call", "too_many"]);
      // A tap that can move nothing, such as the second of a double tap, leaves the explanation up.
      const playsOn = gameOf(view).racing
        ? target.kind === "card" && !isMuted(state)
        : state.ours.includes(view.turn) && !view.turning_back;
      if (playsOn) hush(state, ["mistake"]);
      if (!hand.claim) noteTap(state);
      if (target.kind === "card") {
        const card = state.shown.cards.find(({ place }) => place === target.place);
        if (card) hand.tapCard(card, tapMs);
      } else if (target.kind === "pass") hand.pass(tapMs);
      else if (target.kind === "behind") hand.tapBehind(target.place, tapMs);
      else if (!this.taughtFirst(target.place, tapMs)) hand.tapPotion(target.place, tapMs);
    } else drawEyeTo(state, { kind: "veil" });
    this.redraw();
  }

  /** Never in the middle of a move, nor for a finger that was on its way to the potion just won.
   * @param {number} place @param {number} tapMs */
  taughtFirst(place, tapMs) {
    const { state, hand } = this;
    const potion = state.shown.potions.find((open) => open.place === place);
    const busy = hand.filled || hand.heard.length || hand.claim || state.view.floor === state.player;
    const slipped = tapMs < state.lastBrew.atMs + LAST_BREW_MS;
    return potion && !busy && !slipped && this.teaches?.(potion);
  }

  /** @type {import("../net/seat.js").SeatOwner["judged"]} */
  judged(seat, verdict, move) {
    if (seat.view?.phase === "over") this.lastVerdictMs = performance.now();
    this.hand.judged(verdict, move);
    this.news.tellVerdict(verdict, seat);
  }

  /** Whether this table still has a finished round's last brew to show, or a sum to finish. @param {import("../../shared/messages.js").TableView} view */
  lingers({ phase, round, brews }) {
    const [{ view, lastBrew, kept, claim, inTouch }, nowMs] = [this.state, performance.now()];
    if (phase !== "over" || round !== view.round) return false;
    if (kept || (claim && inTouch) || brews.some(({ n }) => n > lastBrew.n)) return true;
    return nowMs < Math.max(lastBrew.atMs + LAST_BREW_MS, this.lastVerdictMs + LAST_VERDICT_MS);
  }

  update() {
    const { state, hand } = this;
    const [before, seats] = [state.view, this.seats()];
    see(state, this.seat, seats);
    this.news.tell(before, seats);
    hand.see(before);
    showHand(state, hand);
    this.renderer.draw();
    setAttribute(this.renderer.element, "data-deaf", performance.now() < this.deafUntilMs || null);
  }

  close() {
    clearInterval(this.ticker);
    this.renderer.close();
  }
}
