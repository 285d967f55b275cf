// Chooses the screen that fits the child of one pane, or the children who pass it round.

import { inRound, rulesAhead } from "../shared/games.js";
import { bookScreen } from "./book/button.js";
import { onTheWay } from "./door/door.js";
import { mayGiveBack, notMeButton } from "./door/not-me.js";
import { whoScreen } from "./door/notices.js";
import { besidePicker } from "./door/picker.js";
import { endScreen } from "./end.js";
import { timed, untilIdle } from "./idling.js";
import { lobbyScreen } from "./lobby.js";
import { TableScreen } from "./table/table.js";
import { EvenRace } from "./tasks/even-race.js";
import { finaleScreen } from "./tasks/finale.js";
import { raceSign } from "./tasks/race-sign.js";
import { WarmUp } from "./tasks/warm-up.js";
import { Teaching } from "./teaching.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("./pane.js").Choice} Choice */
/** @typedef {"lobby" | "tutorial" | "beside" | "not-me" | "book"} Detour a screen that the child has opened */
/** @typedef {import("../shared/messages.js").TableView} View */

// The others may be waiting for a child who is away from a round in play.
const AWAY_FROM_PLAY_MS = 30_000;
// A child sees what they won before the tablet moves on to another game.
const RESULTS_MS = 8000;
// With a warm-up no child waits over 10 seconds, of which a round's last brew can take three.
const RESULTS_BEFORE_TASKS_MS = 6500;
const IDLE_IN_LOBBY_MS = 10_000;
// The warm-up is for sums, so the book shuts when it is left alone, and in the end anyhow.
const IDLE_IN_BOOK_MS = 20_000;
const LONGEST_IN_BOOK_MS = 90_000;
// A child who is deep in a task is slow to see that it has gone.
const TAKING_OVER_MS = 1000;

export class Screens {
  /** @param {import("./visit.js").Visit} visit @param {Screens | null} [neighbour] whose round these children have watched too */
  constructor(visit, neighbour) {
    this.visit = visit;
    /** @type {Seat[]} */
    this.seats = [];
    /** @type {import("./pane.js").Pane | null} */
    this.pane = null;
    /** @type {Seat | undefined} */
    this.lastShown = undefined;
    /** @type {Detour | null} */
    this.detour = null;
    /** The last round that was on screen. @type {unknown} */
    this.watched = neighbour?.table ? neighbour.watched : null;
    /** The last round whose results have been up for long enough. @type {unknown} */
    this.admired = null;
    /** The same, for a child who has tasks to go on with. @type {unknown} */
    this.glanced = null;
    /** Whether there was a warm-up when a screen was last chosen between rounds. */
    this.warm = false;
    /** How often the warm-up has passed from one child at this tablet to the next. */
    this.taskTurns = 0;
    /** The kind of screen that is up. @type {unknown} */
    this.shown = null;
    /** @type {import("./widgets.js").Part | null} */
    this.sign = null;
    this.redraw = this.redraw.bind(this);
    this.open = this.open.bind(this);
    this.teaching = new Teaching(this, visit.party.lent, this.redraw);
  }

  /** Those of its children who have a table to look at. */
  get present() {
    return this.seats.filter(({ view }) => view);
  }

  get table() {
    return this.pane?.screen instanceof TableScreen ? this.pane.screen : null;
  }

  get warmUp() {
    return this.pane?.screen instanceof WarmUp ? this.pane.screen : null;
  }

  /** The child who is at work in the pane, even if others take turns at it. */
  get worker() {
    return this.warmUp?.seat ?? this.seats[0];
  }

  get owner() {
    const { me, ticket } = this.worker;
    return me ?? (ticket.picture ? { picture: ticket.picture, name: ticket.name } : undefined);
  }

  /** Children of different languages at one table have the class's. */
  get language() {
    const [{ ticket, view }, ...others] = this.seats;
    return others.every((other) => other.ticket.language === ticket.language)
      ? ticket.language
      : view?.options.language;
  }

  /** The seat whose table is drawn. Should the teacher part these children, it follows their turns. */
  shownSeat() {
    const { present } = this;
    const hasTurn = (/** @type {Seat} */ seat) =>
      seat.view?.phase === "playing" && present.some(({ player }) => player === seat.view?.turn);
    const current = present.find((seat) => seat.view?.table === this.lastShown?.view?.table) ?? present[0];
    return (this.lastShown = !current || hasTurn(current) ? current : (present.find(hasTurn) ?? current));
  }

  /** @type {import("./net/seat.js").SeatOwner["judged"]} */
  judged(seat, verdict, move) {
    this.pane?.enter();
    if (move.type !== "answer" || this.table instanceof EvenRace) this.table?.judged(seat, verdict, move);
    else this.warmUp?.judged(seat, verdict, move);
  }

  redraw() {
    this.visit.sharing.redraw(this);
  }

  /** @param {import("./pane.js").Pane} pane @param {Seat | undefined} seat */
  draw(pane, seat) {
    const choice = this.choose(seat);
    pane.show(choice);
    [[this.shown]] = choice;
    this.sign?.update();
  }

  /** @param {Detour | null} detour */
  open(detour) {
    this.detour = detour;
    this.redraw();
  }

  /** The one way to share. With a warm-up, the child goes back to their sums while the friend sits down. */
  share() {
    this.visit.addFriend(true);
    if (this.warm) this.open(null);
  }

  get mayShare() {
    const { party, corner, addsFriend } = this.visit;
    return party.hasRoomForAFriend && !corner && !addsFriend && !party.newcomer;
  }

  /** @param {Seat | undefined} seat @returns {Choice} */
  choose(seat) {
    const view = seat?.view;
    // Who is seated is not known until `you` has come, which follows the view at once.
    if (!seat || !view || (seat.arriving && !seat.you)) return onTheWay(this.seats);
    if (inRound(view) || this.table?.lingers(view)) return this.intoPlay(seat, view);
    if (!seat.you) return onTheWay(this.seats);
    seat.arriving = false;
    if (seat.task?.finale) return this.finale(seat, view);
    return this.warmingUp(seat, view) ?? this.betweenRounds(seat, view);
  }

  /** A round takes over from the warm-up with a sign, and only once a lesson in progress is over.
   * @param {Seat} seat @param {View} view @returns {Choice} */
  intoPlay(seat, view) {
    const lesson = this.teaching.runningOn(seat, view, this.shown === "before-task");
    if (lesson) return lesson;
    const [identity, build] = this.inPlay(seat, view);
    if (!["task", "before-task", "book", "finale-book"].includes(String(this.shown)))
      return [identity, build];
    const buildWithSign = () => {
      const screen = build();
      if (screen instanceof TableScreen) screen.ignoreTapsFor(TAKING_OVER_MS);
      if (view.phase !== "playing") return screen;
      this.sign = raceSign(view, seat.player, TAKING_OVER_MS, this.redraw);
      screen.element.append(this.sign.element);
      return screen;
    };
    return [identity, buildWithSign];
  }

  /** @param {Seat} seat @param {View} view @returns {Choice} */
  inPlay(seat, view) {
    const { party } = this.visit;
    const back = () => {
      seat.arriving = false;
      this.open(null);
    };
    const { teaching } = this;
    // A recipe's scene shows the game's taps too, so a latecomer needs no other.
    const recipes = teaching.dueInRound(seat, view);
    if (recipes.length) return teaching.recipes(seat, view, recipes, back);
    if (seat.arriving && !teaching.hasTurn(view) && !seat.you?.tries && teaching.gameIsNew(seat, view)) {
      const [identity, build] = teaching.game(seat, view, back, "latecomer");
      return [[...identity, view.round], () => timed(build(), AWAY_FROM_PLAY_MS, back)];
    }
    seat.arriving = false;
    if (this.detour === "not-me" && this.watched === view.round && mayGiveBack(seat, party, true)) {
      return [["not-me", view.round], () => timed(this.notMe(seat, back), AWAY_FROM_PLAY_MS, back)];
    }
    if (this.detour) this.open(null);
    this.watched = view.round;
    const notMe = () => notMeButton(seat, party, this.open, true);
    const teaches = teaching.reachFor.bind(teaching);
    const build = () => {
      /** @type {ConstructorParameters<typeof TableScreen>} */
      const parts = [seat, () => this.present, this.redraw, undefined, notMe(), teaches];
      return view.even ? new EvenRace(...parts) : new TableScreen(...parts);
    };
    return [["table", view.table, view.round, seat.player], build];
  }

  /** @param {Seat} seat @param {() => void} back */
  notMe(seat, back) {
    return whoScreen([{ ...seat.ticket, wears: seat.me?.wears }], (isMe) => {
      if (!isMe) this.visit.giveBack(seat);
      back();
    });
  }

  /** @param {Seat} seat @param {View} view @returns {Choice} */
  finale(seat, view) {
    // When the teacher moves on, it is not to the last round's results.
    this.glanced = view.round;
    if (this.detour === "book" && ["finale", "finale-book"].includes(String(this.shown)))
      return [["finale-book"], () => bookScreen(this.present, [], this.redraw, () => this.open(null))];
    this.detour = null;
    const openBook = () => this.open("book");
    return [["finale", seat.player], () => finaleScreen(seat, () => this.present, openBook)];
  }

  /** Null without a warm-up, and for the screens that are the same with one.
   * @param {Seat} seat @param {View} view @returns {Choice | null} */
  warmingUp(seat, view) {
    const { visit, teaching } = this;
    const workers = this.present.filter(({ task }) => task?.why === "warm_up");
    const hasBegun = !this.warm;
    this.warm = workers.includes(seat);
    if (!this.warm) return null;
    const [back, paused] = [() => this.open(null), seat.task?.paused];
    if (this.detour || paused) this.glanced = view.round;
    // The lobby was only a place to wait, and the teacher's pause wants all eyes.
    if (
      (hasBegun && this.detour === "lobby") ||
      (paused && ["tutorial", "book"].includes(String(this.detour)))
    )
      this.detour = null;
    const place = this.taskTurns % workers.length;
    const [worker, shared] = [workers[place], workers.length > 1];
    if (this.detour === "book") {
      const book = () => bookScreen([worker], this.present, this.redraw, back);
      const build = () => untilIdle(book(), IDLE_IN_BOOK_MS, back);
      return [["book", "for now"], () => timed(build(), LONGEST_IN_BOOK_MS, back)];
    }
    if (this.detour === "lobby") {
      const build = () => untilIdle(lobbyScreen(seat, this), IDLE_IN_LOBBY_MS, back);
      return [["lobby", seat.player, "for now"], build];
    }
    if (this.detour || (this.played(seat, view) && this.glanced !== view.round)) return null;
    const isFree = !paused && !this.warmUp?.busy;
    if (isFree && teaching.gameIsNew(seat, view)) return teaching.game(seat, view, back, "first");
    const lesson = teaching.beforeTask();
    if (lesson) return lesson;
    const recipes = teaching.dueBetweenRounds(seat, view);
    if (isFree && recipes.length) return teaching.recipes(seat, view, recipes, back);
    const build = () =>
      new WarmUp(worker, this.redraw, {
        teaches: (task) => teaching.reachTask(worker, task),
        openLobby: visit.corner ? null : () => this.open("lobby"),
        openBook: () => this.open("book"),
        notMe: notMeButton(worker, visit.party, this.open),
        share: () => (this.mayShare ? () => this.share() : null),
        sharing: shared ? { place, handOn: () => this.taskTurns++ } : undefined,
      });
    return [["task", worker.player, shared], build];
  }

  /** A child who comes in after the last potion has no round to look back on.
   * @param {Seat} seat @param {View} view */
  played(seat, view) {
    return view.phase === "over" && (this.watched === view.round || Boolean(seat.you?.tries));
  }

  /** @param {Seat} seat @param {View} view @returns {Choice} */
  betweenRounds(seat, view) {
    const { visit, teaching } = this;
    // A child who is arranging seats may have more to do in the lobby.
    const back = () => this.open(this.warm && this.detour !== "beside" ? null : "lobby");
    const next = rulesAhead(view);
    const detour = this.detour;
    if (detour === "book") return [[detour], () => bookScreen(this.present, [], this.redraw, back)];
    if (detour === "not-me") return [[detour], () => this.notMe(seat, back)];
    if (detour === "beside") return [[detour], () => besidePicker(visit, seat, back)];
    const played = this.played(seat, view);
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
      const glance = () => {
        this.glanced = view.round;
        this.redraw();
      };
      // Whether there is a warm-up is heard only after the round's end.
      const results = () => timed(endScreen(seat, this), RESULTS_BEFORE_TASKS_MS, glance);
      const build = () => timed(results(), RESULTS_MS, admire);
      return [["end", view.round, seat.player], build];
    }
    return [["lobby", seat.player], () => lobbyScreen(seat, this)];
  }
}
