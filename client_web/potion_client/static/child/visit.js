// A tablet's stay in one room: the way in, and what each refusal leads to.

import { knock } from "./net/door.js";
import { watchWakes } from "./net/wake.js";
import { Party } from "./party.js";
import { Screens } from "./screens.js";
import { allowSound } from "./sound.js";
import { Wording } from "./wording.js";

/** @typedef {import("./net/seat.js").Seat} Seat */

// The door slows down for whoever guesses codes from this address. A tablet with a token does not wait.
const DOOR_PATIENCE_MS = 700;
const TRY_AGAIN_MS = 3000;

export class Visit {
  /** @param {string} code @param {import("./display.js").Display} display */
  constructor(code, display) {
    this.code = code;
    this.party = new Party(code, this);
    this.screens = new Screens(this, display);
    this.wording = new Wording(() => this.screens.redraw());
    /** @type {import("./types.js").Door | null} */
    this.door = null;
    /** What stands in the way. @type {string | null} */
    this.notice = null;
    /** The lesson for which the tablet asks "is this you?". @type {number | null} */
    this.askingFor = null;
    /** Whether the newcomer chose a picture that looked free. */
    this.choseFree = false;
    /** A picture that another child took a moment sooner. @type {string | null} */
    this.justTaken = null;
    this.entries = 0;
    this.retryTimer = 0;
    watchWakes({
      woke: () => this.party.seats.forEach((seat) => seat.wake()),
      hid: () => this.party.seats.forEach((seat) => seat.answerProbes()),
    });
    // Another `#seat=` in the same tab loads no new page by itself.
    addEventListener("hashchange", () => location.reload());
  }

  async enter() {
    const entry = ++this.entries;
    clearTimeout(this.retryTimer);
    this.party.recall();
    const remembered = this.party.seats.length > 0;
    const knocking = this.knock();
    const patience = new Promise((resolve) => setTimeout(resolve, this.party.lent ? 0 : DOOR_PATIENCE_MS));
    const answer = await (remembered ? Promise.race([knocking, patience]) : knocking);
    if (entry !== this.entries) return;
    this.notice = null;
    if (remembered && answer !== "no_such_room") {
      if (answer?.lesson !== undefined && this.isNewLesson(answer.lesson)) this.askingFor = answer.lesson;
      else this.party.sit();
    } else if (typeof answer === "string") this.notice = answer;
    // With a list, a locked room still has seats that wait for their children.
    else if (answer.locked && answer.pictures.every(isFree)) this.notice = "locked";
    if (this.notice && this.notice !== "no_such_room") {
      this.retryTimer = setTimeout(() => this.enter(), TRY_AGAIN_MS);
    }
    this.screens.redraw();
  }

  async knock() {
    const answer = await knock(this.code);
    if (typeof answer !== "string") {
      this.door = answer;
      if (this.party.present.length === 0) this.obey(answer.options);
      this.screens.redraw();
    }
    return answer;
  }

  /** @param {import("./types.js").Options} options */
  obey(options) {
    this.wording.follow(options.language);
    allowSound(options.sound);
  }

  /** @param {number} lesson */
  isNewLesson(lesson) {
    return !this.party.lent && this.party.lesson !== null && this.party.lesson !== lesson;
  }

  /** @param {boolean} isMe */
  answerWho(isMe) {
    this.party.lesson = this.askingFor;
    this.askingFor = null;
    if (isMe) this.party.sit();
    else {
      this.party.drop(...this.party.seats);
      this.enter();
    }
    this.screens.redraw();
  }

  /** @param {string} picture @param {string} name @param {boolean} looksFree */
  join(picture, name, looksFree) {
    this.choseFree = looksFree;
    this.justTaken = null;
    this.party.add({ picture, name: name || undefined });
    this.screens.redraw();
  }

  /** @param {Seat} seat */
  forget(seat) {
    this.party.drop(seat);
    if (this.party.seats.length === 0) this.enter();
    this.screens.redraw();
  }

  dismissNotice() {
    this.notice = null;
    if (this.party.present.length === 0) this.enter();
    this.screens.redraw();
  }

  /** @param {Seat} seat */
  changed(seat) {
    if (seat.status === "waiting" && this.choseFree) {
      // Two children reached for one animal. That is nothing to trouble the teacher with.
      this.justTaken = seat.ticket.picture ?? null;
      this.forget(seat);
    } else if (seat.status === "welcomed" && seat.lesson !== null) {
      if (this.isNewLesson(seat.lesson)) {
        this.party.leave();
        this.askingFor = seat.lesson;
      } else this.party.lesson = seat.lesson;
    }
    if (seat.status === "welcomed" || seat.status === "online") this.party.save();
    if (seat.status === "online" && seat.view) {
      this.obey(seat.view.options);
      this.party.restFriendsInRaces();
    }
    this.screens.redraw();
  }

  /** @param {Seat} seat @param {string} error */
  refused(seat, error) {
    if (error === "long_away") this.enter();
    else if (error === "bad_token") this.forget(seat);
    else if (error === "removed") {
      setTimeout(() => {
        if (this.party.seats.includes(seat) && !this.notice) seat.sit();
      }, TRY_AGAIN_MS);
    } else {
      if (seat.ticket.token) this.party.leave();
      else this.party.drop(seat);
      this.notice = error;
    }
    this.screens.redraw();
  }

  /** @type {import("./net/seat.js").SeatOwner["judged"]} */
  judged(seat, verdict, sent) {
    this.screens.table?.judged(seat, verdict, sent);
  }
}

/** @param {{state: string}} picture */
const isFree = ({ state }) => state === "free";
