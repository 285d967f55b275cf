// A tablet's stay in one room: the way in, and what each refusal leads to.

import { knock } from "./net/door.js";
import { watchWakes } from "./net/wake.js";
import { Party } from "./party.js";
import { Screens } from "./screens.js";
import { allowSound } from "./sound.js";
import { tabStore } from "./store.js";
import { Wording } from "./wording.js";

/** @typedef {import("./net/seat.js").Seat} Seat */

const TRY_AGAIN_MS = 3000;
const NOTE_USE_MS = 60_000;
const FULL_RETRY_MS = 10_000;

export class Visit {
  /** @param {string} code @param {import("./display.js").Display} display */
  constructor(code, display) {
    this.code = code;
    this.party = new Party(code, this);
    this.screens = new Screens(this, display);
    /** @type {import("./way-back.js").WayBack | null} */
    this.wayBack = null;
    this.offerWayBack(code);
    this.wording = new Wording(() => this.screens.redraw());
    /** @type {import("../shared/messages.js").Door | null} */
    this.door = null;
    /** What stands in the way. @type {string | null} */
    this.notice = null;
    /** Whether the tablet is asking "is this you?", as it does whenever it may have changed hands. */
    this.asksWho = false;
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
    setInterval(() => document.hidden || this.party.noteUse(), NOTE_USE_MS);
    // Another `#seat=` in the same tab loads no new page by itself.
    addEventListener("hashchange", () => location.reload());
  }

  /** Only a game on the teacher's own device loads it. @param {string} code */
  async offerWayBack(code) {
    const key = `from-teacher:${code}`;
    if (this.party.lent || new URLSearchParams(location.search).has("shared")) tabStore.set(key, true);
    // In a frame, the teacher's page is all around.
    if (!tabStore.get(key) || window.parent !== window) return;
    const { WayBack } = await import("./way-back.js");
    this.wayBack = new WayBack(code, this.screens.redraw);
  }

  get language() {
    return this.wording.wanted;
  }

  arrive() {
    this.party.recall();
    if (this.party.seats.length && this.party.mayHaveChangedHands) this.askWho();
    else this.enter();
  }

  askWho() {
    this.party.leave();
    this.party.parted.clear();
    this.party.drop(...this.party.seats.filter(({ ticket }) => !ticket.token));
    this.asksWho = this.party.seats.length > 0;
    // The knock is for the class's language.
    if (this.asksWho) this.knock();
    else this.startOver();
  }

  async enter() {
    const entry = ++this.entries;
    clearTimeout(this.retryTimer);
    this.party.recall();
    if (this.party.seats.length) {
      // The door slows down for an address that guesses codes, so a tablet with a token does not wait for it.
      this.notice = null;
      this.party.sit();
      return this.screens.redraw();
    }
    this.door = null;
    const answer = await this.knock();
    if (entry !== this.entries) return;
    if (typeof answer === "string") this.notice = answer;
    else this.notice = answer.locked && answer.pictures.every(isFree) ? "locked" : null;
    if (this.notice && this.notice !== "no_such_room") {
      this.retryTimer = setTimeout(() => this.enter(), TRY_AGAIN_MS);
    }
    this.screens.redraw();
  }

  /** Seats that are still remembered are a newer tab's, and only a tap may take them from it. */
  startOver() {
    if (this.party.remembered.length) this.notice = "replaced";
    else this.enter();
  }

  async knock() {
    const answer = await knock(this.code, true);
    if (typeof answer !== "string") {
      this.door = answer;
      if (this.party.present.length === 0) this.obey(answer.options);
      this.screens.redraw();
    }
    return answer;
  }

  /** @param {import("../shared/messages.js").Options} options */
  obey(options) {
    this.wording.follow(options.language);
    allowSound(options.sound);
  }

  /** @param {boolean} isMe */
  answerWho(isMe) {
    this.asksWho = false;
    if (isMe) this.party.stay();
    else {
      this.party.drop(...this.party.seats);
      this.startOver();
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
    if (this.party.seats.length === 0) this.startOver();
    else this.party.restFriendsInRaces();
    this.screens.redraw();
  }

  /** @param {Seat} friend */
  partFrom(friend) {
    if (friend.justPicked && friend.status === "online") return this.giveBack(friend);
    this.party.parted.set(friend.ticket.picture, friend.ticket);
    this.forget(friend);
  }

  /** "Not me". The server frees the picture and answers `bad_token`, at which the seat is forgotten.
   * @param {Seat} seat */
  giveBack(seat) {
    seat.link.send({ type: "leave" });
  }

  /** Knocks until the class is unlocked, then goes in as the child had chosen.
   * @param {import("./net/seat.js").Ticket} ticket */
  awaitUnlocking(ticket) {
    const timer = (this.retryTimer = setTimeout(async () => {
      const door = await this.knock();
      if (this.retryTimer !== timer || this.notice !== "locked") return;
      if (door === "no_such_room") return this.dismissNotice();
      if (typeof door === "string" || door.locked) return this.awaitUnlocking(ticket);
      const chosen = door.pictures.find(({ picture }) => picture === ticket.picture);
      if (!chosen || !isFree(chosen)) return this.dismissNotice();
      this.notice = null;
      this.join(chosen.picture, ticket.name ?? "", true);
    }, TRY_AGAIN_MS));
  }

  dismissNotice() {
    clearTimeout(this.retryTimer);
    this.retryTimer = 0;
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
      if (this.party.seats.length) this.screens.open("friend");
    }
    if (seat.status === "welcomed") this.party.noteUse();
    if (seat.status === "welcomed" || seat.status === "online") this.party.save();
    if (seat.status === "online" && seat.view) {
      this.obey(seat.view.options);
      this.party.restFriendsInRaces();
    }
    this.screens.redraw();
  }

  /** @param {Seat} seat @param {string} error */
  refused(seat, error) {
    if (error === "new_lesson" && this.party.lent) this.party.stay();
    else if (error === "new_lesson") this.askWho();
    else if (error === "bad_token") this.forget(seat);
    else if (error === "removed") {
      this.party.restFriendsInRaces();
      setTimeout(() => {
        if (this.party.seats.includes(seat) && !this.notice) seat.sit();
      }, TRY_AGAIN_MS);
    } else {
      if (seat.ticket.token) this.party.leave();
      else this.party.drop(seat);
      this.notice = error;
      if (error === "locked") this.awaitUnlocking(seat.ticket);
      if (error === "server_full") this.retryTimer = setTimeout(() => this.dismissNotice(), FULL_RETRY_MS);
    }
    this.screens.redraw();
  }

  /** @type {import("./net/seat.js").SeatOwner["judged"]} */
  judged(seat, verdict, move) {
    this.screens.judged(seat, verdict, move);
  }
}

/** @param {{state: string}} picture */
const isFree = ({ state }) => state === "free";
