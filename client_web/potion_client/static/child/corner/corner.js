// "Next child": this tablet calls those who have not practised today, and gives each a few minutes.

import { MINUTE_MS } from "../../shared/lesson.js";
import { deviceStore } from "../../shared/store.js";
import { callScreen, nobodyScreen, setUpScreen, thanksScreen } from "./screens.js";

/** @typedef {import("../../shared/messages.js").Door} Door */
/**
 * It is kept on the tablet, so that it goes on after a reload and tomorrow.
 * @typedef {object} Memory
 * @property {number} minutes
 * @property {number} sinceMs when the present turn began
 * @property {Record<string, number>} passed when each picture was last not here, or did no sum
 * @property {Record<string, number>} had when each last had a turn, however few sums came of it
 */

const TODAY_MS = 12 * 60 * MINUTE_MS;
// A turn ends at a right answer, if one comes in this time.
const TO_FINISH_MS = 30_000;
const CALLED_AGAIN_MS = 30 * MINUTE_MS;
const THANKS_MS = 5000;
const TICK_MS = 250;
const KNOCK_EVERY_MS = 2500;

export class Corner {
  /** @param {import("../visit.js").Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.key = `corner:${visit.code}`;
    /** @type {Memory | null} */
    this.memory = deviceStore.get(this.key);
    this.settingUp = !this.memory;
    /** @type {{picture: string, done: number, language?: string | null, untilMs: number} | null} */
    this.thanked = null;
    /** The child's tasks when their time ran out. @type {number | null} */
    this.doneInTime = null;
    this.timers = [
      setInterval(() => this.tick(), TICK_MS),
      setInterval(() => document.hidden || visit.party.seats.length || visit.knock(), KNOCK_EVERY_MS),
    ];
  }

  /** @param {Partial<Memory>} changes */
  remember(changes) {
    this.memory = { minutes: 3, sinceMs: 0, passed: {}, had: {}, ...this.memory, ...changes };
    deviceStore.set(this.key, this.memory);
    this.visit.redraw();
  }

  /** Those who were not here are called again after a while, and last. */
  get next() {
    const { passed = {}, had = {} } = this.memory ?? {};
    const isWithin = (/** @type {number} */ spanMs, /** @type {number} */ atMs) => Date.now() - atMs < spanMs;
    const due = (this.visit.door?.due ?? []).filter(
      ({ picture }) => !isWithin(TODAY_MS, had[picture]) && !isWithin(CALLED_AGAIN_MS, passed[picture]),
    );
    return due.find(({ picture }) => !isWithin(TODAY_MS, passed[picture])) ?? due[0];
  }

  /** That of the child who is spoken to, if it is not the class's. */
  get language() {
    return this.settingUp ? null : (this.thanked ?? this.next)?.language;
  }

  /** @param {Door} door @returns {import("../pane.js").Choice} */
  screen(door) {
    const { next, thanked, memory } = this;
    const setUp = () => this.setUp(true);
    if (this.settingUp || !memory) {
      const back = () => (memory ? this.setUp(false) : this.stop());
      const choose = (/** @type {number} */ minutes) => {
        this.settingUp = false;
        this.remember({ minutes });
      };
      return [["corner"], () => setUpScreen(choose, back, memory && (() => this.stop()))];
    }
    if (thanked) return [["thanks", thanked, next?.picture], () => thanksScreen(thanked, next)];
    if (!next) {
      const why = door.locked
        ? "locked"
        : door.pictures.every(({ state }) => state === "free")
          ? "empty"
          : "done";
      return [["nobody", why], () => nobodyScreen(why, setUp)];
    }
    const pass = () => this.pass(next.picture);
    const sit = () => {
      this.doneInTime = null;
      this.remember({ sinceMs: Date.now() });
      this.visit.join(next.picture, "", false);
    };
    return [["call", next], () => callScreen(next, sit, pass, setUp)];
  }

  /** @param {string} picture */
  pass(picture) {
    this.remember({ passed: { ...this.memory?.passed, [picture]: Date.now() } });
  }

  /** @param {boolean} settingUp */
  setUp(settingUp) {
    this.settingUp = settingUp;
    this.visit.redraw();
  }

  tick() {
    const { visit, memory, thanked } = this;
    if (thanked && Date.now() > thanked.untilMs) {
      this.thanked = null;
      visit.redraw();
    }
    const [seat] = visit.party.present;
    const overMs = memory ? Date.now() - memory.sinceMs - memory.minutes * MINUTE_MS : -1;
    // A child whom the class's round has taken in plays it out.
    if (!seat?.view || overMs < 0 || seat.view.phase === "playing") return;
    // A tablet that has just woken is dialling again, and could not give the seat back.
    if (seat.status !== "online") return;
    const [{ picture = "", language }, done] = [seat.ticket, seat.task?.done ?? 0];
    this.doneInTime ??= done;
    if (done === this.doneInTime && overMs < TO_FINISH_MS) return;
    if (done) {
      this.thanked = { picture, done, language, untilMs: Date.now() + THANKS_MS };
      this.remember({ had: { ...memory?.had, [picture]: Date.now() } });
    } else this.pass(picture);
    visit.giveBack(seat);
    visit.forget(seat);
  }

  stop() {
    for (const timer of this.timers) clearInterval(timer);
    deviceStore.set(this.key, null);
    this.visit.corner = null;
    this.visit.enter();
  }
}
