// Shares the glass out among the children at it, and draws each one's pane.
// They play side by side, but for the slow game, which has one table that they pass round.

import { gameOf, inRound, rulesAhead } from "../shared/games.js";
import { doorScreen } from "./door/door.js";
import { Frames } from "./frames.js";
import { Screens } from "./screens.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("./pane.js").Pane} Pane */

export class Sharing {
  /** @param {import("./visit.js").Visit} visit @param {import("./glass.js").Glass} glass */
  constructor(visit, glass) {
    this.visit = visit;
    this.glass = glass;
    this.frames = new Frames();
    /** By the first child of their pane. @type {WeakMap<Seat, Screens>} */
    this.screens = new WeakMap();
    /** What each pane holds; null is the door. @type {(Screens | null)[]} */
    this.laid = [];
    /** One child's tap must not cost the drawing of four tables. @type {Set<Screens> | "all"} */
    this.stale = "all";
    /** @type {import("./no-room.js").NoRoom | null | undefined} */
    this.noRoom = undefined;
  }

  /** @param {Screens} [screens] without them, every pane */
  redraw(screens) {
    if (!screens) this.stale = "all";
    else if (this.stale !== "all") this.stale.add(screens);
    this.frames.next(() => this.draw());
  }

  /** @param {Seat} seat */
  screensOf(seat) {
    return this.laid.find((each) => each?.seats.includes(seat)) ?? undefined;
  }

  /** The seats of each pane. On too small a screen, some share one. @returns {Seat[][]} */
  groups() {
    const { party } = this.visit;
    if (party.present.length === 0) return [];
    const seats = party.sitting;
    const count = this.atOneTable(seats) ? 1 : Math.min(this.glass.room, seats.length);
    return Array.from({ length: count }, (_, pane) => seats.filter((_, index) => index % count === pane));
  }

  /** @param {Seat[]} seats */
  atOneTable(seats) {
    const { table } = this.laid[0] ?? {};
    return seats.some(({ view, task }) => {
      if (!view) return false;
      // The last brew of a round is watched where it was made.
      const rules = table?.lingers(view) ? view : rulesAhead(view);
      const hasTasks = task?.why === "warm_up" || task?.finale;
      return gameOf(rules).passedRound && (rules === view || inRound(view) || !hasTasks);
    });
  }

  arrange() {
    const { visit, laid: before } = this;
    const groups = this.groups();
    const laid = groups.map((seats) => {
      const screens = this.screens.get(seats[0]) ?? new Screens(visit, before[0]);
      this.screens.set(seats[0], screens);
      screens.seats = seats;
      return screens;
    });
    const seats = groups.flat();
    const hasRoom = groups.length < this.glass.room && !this.atOneTable(seats);
    const isPlaying = seats.some(({ view }) => view && inRound(view));
    if (isPlaying && !hasRoom) visit.addsFriend = false;
    if (seats.length && !(visit.notice || visit.party.newcomer || visit.addsFriend)) this.laid = laid;
    else this.laid = hasRoom ? [...laid, null] : isPlaying ? laid : [null];

    const panes = this.glass.split(this.laid.length);
    for (const screens of before) if (screens) screens.pane = null;
    panes.forEach((pane, place) => {
      const screens = this.laid[place];
      if (screens !== before[place]) pane.clear();
      if (screens) screens.pane = pane;
    });
    if (panes.length !== before.length || this.laid.some((each, place) => each !== before[place]))
      this.stale = "all";
    return panes;
  }

  draw() {
    const { visit } = this;
    const panes = this.arrange();
    const { stale, laid } = this;
    this.stale = new Set();
    const shown = laid.map((screens) => screens?.shownSeat());
    for (const seat of visit.party.seats) seat.onScreen = shown.includes(seat);
    const drawn = panes.flatMap((pane, place) => {
      const [screens, seat] = [laid[place], shown[place]];
      if (screens && stale !== "all" && !stale.has(screens)) return [];
      const language = screens ? screens.language : visit.language;
      // A table in play is not kept waiting for a new language.
      pane.catalogue = visit.wording.of(language) ?? pane.catalogue;
      if (!pane.catalogue) return [];
      pane.enter();
      pane.label(panes.length > 1 ? screens?.owner : undefined);
      if (screens) screens.draw(pane, seat);
      else pane.show(doorScreen(visit));
      return seat?.view ? [{ seat, view: seat.view }] : [];
    });
    this.explainResting();
    if (visit.wayBack?.offered) visit.wayBack.update();
    else this.glass.title();
    return (/** @type {number} */ paintedMs) =>
      drawn.forEach(({ seat, view }) => seat.painted(view, paintedMs));
  }

  /** Few screens are too small for their children, so few load this. */
  explainResting() {
    const { resting } = this.visit.party;
    this.noRoom?.update(resting, this.glass.panes[0]);
    if (!resting.length || this.noRoom !== undefined) return;
    this.noRoom = null;
    import("./no-room.js").then(
      ({ NoRoom }) => {
        this.noRoom = new NoRoom(this.glass.root);
        this.redraw();
      },
      () => {},
    );
  }
}
