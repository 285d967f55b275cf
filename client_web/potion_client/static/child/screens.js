// Chooses the screen that fits the state of a visit.

import { gameOf } from "../shared/games.js";
import { language } from "../shared/text.js";
import { askingTeacherScreen, loadingScreen, noticeScreen, whoScreen } from "./door/notices.js";
import { companionPicker, seatPicker } from "./door/picker.js";
import { endScreen } from "./end.js";
import { tutorialIsNew, tutorialScreen } from "./tutorial.js";
import { lobbyScreen } from "./lobby.js";
import { TableScreen } from "./table/table.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("./widgets.js").Screen} Screen */
/** @typedef {"lobby" | "tutorial" | "friend" | "beside" | "pair"} Detour a screen that the child has opened */

export class Screens {
  /** @param {import("./visit.js").Visit} visit @param {import("./display.js").Display} display */
  constructor(visit, display) {
    this.visit = visit;
    this.display = display;
    /** @type {Detour | null} */
    this.detour = new URLSearchParams(location.search).has("shared") ? "friend" : null;
    /** The last round that was on screen. @type {unknown} */
    this.watched = null;
    this.redraw = this.redraw.bind(this);
  }

  get table() {
    return this.display.screen instanceof TableScreen ? this.display.screen : null;
  }

  redraw() {
    this.display.nextFrame(() => {
      if (!this.visit.wording.ready) return () => {};
      const seat = this.visit.party.shown();
      const view = seat?.view;
      const [identity, build] = this.choose(seat);
      this.display.show([language(), ...identity], build);
      return (paintedMs) => view && seat.painted(view, paintedMs);
    });
  }

  /** @param {Detour | null} detour */
  open(detour) {
    // Once the friends are seated, a reload must not ask for more.
    if (location.search) history.replaceState(null, "", location.pathname);
    this.detour = detour;
    this.redraw();
  }

  /** @param {Seat | undefined} seat @returns {[unknown[], () => Screen]} */
  choose(seat) {
    const { visit } = this;
    const view = seat?.view;
    if (!seat || !view) {
      // What one child had opened is not for the next. Only `?shared` outlasts the way in.
      if (this.detour !== "friend") this.detour = null;
      return this.atTheDoor();
    }
    const inPlay = view.phase === "playing" || view.phase === "paused";
    if (inPlay || this.table?.lingers(view)) {
      if (this.detour) this.open(null);
      this.watched = view.round;
      const identity = ["table", view.table, view.round, seat.player];
      return [identity, () => new TableScreen(seat, () => visit.party.present, this.redraw)];
    }
    if (visit.notice || visit.party.newcomer || !seat.you) return this.atTheDoor();
    return this.betweenRounds(seat, view);
  }

  /** @returns {[unknown[], () => Screen]} */
  atTheDoor() {
    const { visit } = this;
    const { party, notice, door } = visit;
    const { newcomer, seats } = party;
    if (notice) return [["notice", notice], () => noticeScreen(notice, () => visit.dismissNotice())];
    if (visit.asksWho) {
      const children = seats.map(({ ticket }) => ticket);
      return [["who"], () => whoScreen(children, (isMe) => visit.answerWho(isMe))];
    }
    if (newcomer?.status === "waiting") {
      return [["asking"], () => askingTeacherScreen(newcomer.ticket, () => visit.forget(newcomer))];
    }
    if (seats.length && seats.every(({ refusal }) => refusal === "removed")) {
      return [["notice", "removed"], () => noticeScreen("removed", () => {})];
    }
    if (seats.length === 0 && door) return [["picker"], () => seatPicker(visit, null)];
    if (seats.some(({ link }) => link.failures > 1)) {
      return [["notice", "unreachable"], () => noticeScreen("unreachable", () => {})];
    }
    return [["loading"], loadingScreen];
  }

  /** @param {Seat} seat @param {import("../shared/messages.js").TableView} view @returns {[unknown[], () => Screen]} */
  betweenRounds(seat, view) {
    const { visit } = this;
    const back = () => this.open("lobby");
    if (this.detour === "friend" && !gameOf(view).passedRound) this.detour = null;
    const detour = this.detour;
    if (detour === "friend") return [[detour], () => seatPicker(visit, back)];
    if (detour === "beside" || detour === "pair") {
      return [[detour], () => companionPicker(visit, seat, detour, back)];
    }
    // A child who comes in after the last potion has no round to look back on.
    const played = view.phase === "over" && (this.watched === view.round || Boolean(seat.you?.tries));
    const teaches = !played && !visit.party.lent && tutorialIsNew(visit.code, view);
    if (detour === "tutorial" || teaches) {
      const identity = ["tutorial", view.game, view.claim, view.colour, view.options.faces];
      return [identity, () => tutorialScreen(seat, this.redraw, back)];
    }
    const open = this.open.bind(this);
    if (played && detour !== "lobby") {
      return [["end", view.round, seat.player], () => endScreen(seat, visit.party, open)];
    }
    return [["lobby", seat.player], () => lobbyScreen(seat, visit, open)];
  }
}
