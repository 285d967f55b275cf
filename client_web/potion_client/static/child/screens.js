// Chooses the screen that fits the state of a visit.

import { gameOf, inRound, rulesAhead } from "../shared/games.js";
import { language } from "../shared/text.js";
import { mayGiveBack, notMeButton } from "./door/not-me.js";
import { askingTeacherScreen, loadingScreen, noticeScreen, whoScreen } from "./door/notices.js";
import { companionPicker, seatPicker } from "./door/picker.js";
import { endScreen } from "./end.js";
import { lobbyScreen } from "./lobby.js";
import { TableScreen } from "./table/table.js";
import { Teaching } from "./teaching.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("./widgets.js").Screen} Screen */
/** @typedef {"lobby" | "tutorial" | "friend" | "beside" | "pair" | "not-me"} Detour a screen that the child has opened */
/** @typedef {import("../shared/messages.js").TableView} View */

// The others may be waiting for a child who is away from a round in play.
const AWAY_FROM_PLAY_MS = 30_000;
// A child sees what they won before the tablet moves on to another game.
const RESULTS_MS = 8000;

export class Screens {
  /** @param {import("./visit.js").Visit} visit @param {import("./display.js").Display} display */
  constructor(visit, display) {
    this.visit = visit;
    this.display = display;
    /** @type {Detour | null} */
    this.detour = new URLSearchParams(location.search).has("shared") ? "friend" : null;
    /** The last round that was on screen. @type {unknown} */
    this.watched = null;
    /** Whether a child has just come through the door, and has seen no table yet. */
    this.arriving = false;
    /** The last round whose results have been up for long enough. @type {unknown} */
    this.admired = null;
    this.redraw = this.redraw.bind(this);
    this.open = this.open.bind(this);
    this.teaching = new Teaching(visit.party, this.redraw);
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
      this.visit.wayBack?.update();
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
    // Who is seated is not known until `you` has come, which follows the view at once.
    if (this.arriving && !seat.you) return [["loading"], loadingScreen];
    if (inRound(view) || this.table?.lingers(view)) return this.inPlay(seat, view);
    if (visit.notice || visit.party.newcomer || !seat.you) return this.atTheDoor();
    this.arriving = false;
    return this.betweenRounds(seat, view);
  }

  /** @param {Seat} seat @param {View} view @returns {[unknown[], () => Screen]} */
  inPlay(seat, view) {
    const { party } = this.visit;
    const back = () => {
      this.arriving = false;
      this.open(null);
    };
    const { teaching } = this;
    // A recipe's scene shows the game's taps too, so a latecomer needs no other.
    const recipes = teaching.dueInRound(seat, view);
    if (recipes.length) return teaching.recipes(seat, view, recipes, back);
    if (this.arriving && !teaching.hasTurn(view) && !seat.you?.tries && teaching.gameIsNew(seat, view)) {
      const [identity, build] = teaching.game(seat, view, back, "latecomer");
      return [[...identity, view.round], () => timed(build(), AWAY_FROM_PLAY_MS, back)];
    }
    this.arriving = false;
    if (this.detour === "not-me" && this.watched === view.round && mayGiveBack(seat, party, true)) {
      return [["not-me", view.round], () => timed(this.notMe(seat, back), AWAY_FROM_PLAY_MS, back)];
    }
    if (this.detour) this.open(null);
    this.watched = view.round;
    const notMe = () => notMeButton(seat, party, this.open, true);
    const teaches = teaching.reachFor.bind(teaching);
    const build = () => new TableScreen(seat, () => party.present, this.redraw, undefined, notMe(), teaches);
    return [["table", view.table, view.round, seat.player], build];
  }

  /** @param {Seat} seat @param {() => void} back */
  notMe(seat, back) {
    return whoScreen([seat.ticket], (isMe) => {
      if (!isMe) this.visit.giveBack(seat);
      back();
    });
  }

  /** @returns {[unknown[], () => Screen]} */
  atTheDoor() {
    const { visit } = this;
    const { party, notice, door } = visit;
    const { newcomer, seats } = party;
    if (notice) return [["notice", notice], () => noticeScreen(notice, () => visit.dismissNotice())];
    if (party.present.length === 0 && (visit.asksWho || seats.length === 0)) this.arriving = true;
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

  /** @param {Seat} seat @param {View} view @returns {[unknown[], () => Screen]} */
  betweenRounds(seat, view) {
    const { visit, teaching } = this;
    const back = () => this.open("lobby");
    const next = rulesAhead(view);
    if (this.detour === "friend" && !gameOf(next).passedRound) this.detour = null;
    const detour = this.detour;
    if (detour === "friend") return [[detour], () => seatPicker(visit, back)];
    if (detour === "not-me") return [[detour], () => this.notMe(seat, back)];
    if (detour === "beside" || detour === "pair") {
      return [[detour], () => companionPicker(visit, seat, detour, back)];
    }
    // A child who comes in after the last potion has no round to look back on.
    const played = view.phase === "over" && (this.watched === view.round || Boolean(seat.you?.tries));
    const recipes = teaching.dueBetweenRounds(seat, view);
    const sameGame = next.game === view.game && next.claim === view.claim && next.colour === view.colour;
    const playsOn = sameGame && recipes.length === 0;
    const looksBack = played && (playsOn || (this.admired !== view.round && detour !== "lobby"));
    if (detour === "tutorial") return teaching.game(seat, view, back, "again");
    if (!looksBack && teaching.gameIsNew(seat, view)) return teaching.game(seat, view, back, "first");
    if (!looksBack && recipes.length) return teaching.recipes(seat, view, recipes, back);
    if (looksBack && detour !== "lobby") {
      const admire = () => {
        this.admired = view.round;
        this.redraw();
      };
      const build = () => timed(endScreen(seat, visit.party, this.open), RESULTS_MS, admire);
      return [["end", view.round, seat.player], build];
    }
    return [["lobby", seat.player], () => lobbyScreen(seat, visit, this.open)];
  }
}

/** @param {Screen} screen @param {number} afterMs @param {() => void} then unless it has closed by that time
 * @returns {Screen} */
function timed(screen, afterMs, then) {
  const timer = setTimeout(then, afterMs);
  const close = () => {
    clearTimeout(timer);
    screen.close?.();
  };
  return { ...screen, close };
}
