// A tablet's stay in one room: the way in, and what each refusal leads to.

import { deviceStore, fromTeacherKey, tabStore } from "../shared/store.js";
import { knock } from "./net/door.js";
import { watchWakes } from "./net/wake.js";
import { Party } from "./party.js";
import { Sharing } from "./sharing.js";
import { allowSound } from "./sound.js";
import { Wording } from "./wording.js";

/** @typedef {import("./net/seat.js").Seat} Seat */

const TRY_AGAIN_MS = 3000;
const NOTE_USE_MS = 60_000;
const FULL_RETRY_MS = 10_000;

export class Visit {
  /** @param {string} code @param {import("./glass.js").Glass} glass */
  constructor(code, glass) {
    this.code = code;
    this.party = new Party(code, this, glass);
    this.sharing = new Sharing(this, glass);
    /** @type {import("./way-back.js").WayBack | null} */
    this.wayBack = null;
    /** @type {import("./corner/corner.js").Corner | null} */
    this.corner = null;
    const asked = new URLSearchParams(location.search);
    /** Whether a friend is choosing an animal, to share this screen. */
    this.addsFriend = (asked.has("shared") || asked.has("here")) && this.party.remembered.length === 0;
    /** The pictures of those who come in next, one at a time, beside whoever is here. @type {string[]} */
    this.expected = [];
    this.offerWayBack(asked);
    this.wording = new Wording(() => this.redraw());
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
    /** Whether a knock has gone unanswered, so that the class's language cannot be waited for. */
    this.knocked = false;
    this.retryTimer = 0;
    watchWakes({
      woke: () => this.party.seats.forEach((seat) => seat.wake()),
      hid: () => this.party.seats.forEach((seat) => seat.answerProbes()),
    });
    setInterval(() => document.hidden || this.party.noteUse(), NOTE_USE_MS);
    // Another `#seat=` in the same tab loads no new page by itself.
    addEventListener("hashchange", () => location.reload());
  }

  /** Only a game on the teacher's own device loads it. @param {URLSearchParams} asked */
  async offerWayBack(asked) {
    // In a frame, the teacher's page is all around.
    if (window.parent !== window) return;
    const key = fromTeacherKey(this.code);
    if (asked.has("here")) tabStore.set(key, "leads");
    else if (this.party.lent || asked.has("shared")) tabStore.set(key, true);
    if (!tabStore.get(key)) return;
    const { WayBack } = await import("./way-back.js");
    this.wayBack = new WayBack(this, tabStore.get(key) === "leads");
  }

  /** That of the door: null for the browser's own, and undefined until it is known.
   * @returns {string | null | undefined} */
  get language() {
    const { party, door, corner } = this;
    const [first] = party.seats;
    if (first?.view && party.present.length) return first.view.options.language;
    if (first?.ticket.language !== undefined) return first.ticket.language;
    if (door) return corner?.language ?? door.options.language;
    return this.notice || first?.refusal || first?.link.failures || this.knocked ? null : undefined;
  }

  redraw() {
    this.sharing.redraw();
  }

  async arrive() {
    if (!this.party.lent && deviceStore.get(`corner:${this.code}`)) await this.openCorner();
    this.party.recall();
    if (this.party.seats.length && this.party.mayHaveChangedHands) this.askWho();
    else this.enter();
    this.redraw();
  }

  /** If it does not come, this is an ordinary tablet for now. */
  async openCorner() {
    const { Corner } = await import("./corner/corner.js").catch(() => ({ Corner: null }));
    this.corner ??= Corner && new Corner(this);
    this.addsFriend = false;
  }

  /** @param {boolean} adds */
  addFriend(adds) {
    this.addsFriend = adds;
    this.redraw();
  }

  askWho() {
    this.party.leave();
    this.party.parted.clear();
    this.expected = [];
    // In the corner the turn is over, and whoever is due is called.
    this.party.drop(...this.party.seats.filter(({ ticket }) => this.corner || !ticket.token));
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
      return this.redraw();
    }
    this.door = null;
    const answer = await this.knock();
    if (entry !== this.entries) return;
    if (typeof answer === "string") this.notice = answer;
    else this.notice = answer.locked && answer.pictures.every(isFree) ? "locked" : null;
    if (this.notice && this.notice !== "no_such_room") {
      this.retryTimer = setTimeout(() => this.enter(), TRY_AGAIN_MS);
    }
    this.redraw();
  }

  /** Seats that are still remembered are a newer tab's, and only a tap may take them from it. */
  startOver() {
    if (this.party.remembered.length) this.notice = "replaced";
    else this.enter();
  }

  async knock() {
    const answer = await knock(this.code, this.corner ? "?names=1&due=1" : "?names=1");
    if (typeof answer !== "string") {
      this.door = answer;
      if (this.party.present.length === 0) allowSound(answer.options.sound);
    } else this.knocked = true;
    this.redraw();
    return answer;
  }

  /** @param {boolean} isMe */
  answerWho(isMe) {
    this.asksWho = false;
    if (isMe) this.party.stay();
    else {
      this.party.drop(...this.party.seats);
      this.startOver();
    }
    this.redraw();
  }

  /** @param {string} picture @param {string} name @param {boolean} looksFree
   * @param {string[]} [friends] the pictures of those who come too */
  join(picture, name, looksFree, friends = []) {
    this.choseFree = looksFree;
    this.justTaken = null;
    this.expected = friends;
    if (friends.length || this.party.seats.length) this.addsFriend = false;
    this.party.add({ picture, name: name || undefined });
    this.redraw();
  }

  /** Each waits for the last, since a seat can be taken only beside one that has been given. */
  admitExpected() {
    const [picture, ...others] = this.expected;
    const isReady = this.party.sitting.every(({ player }) => player) && !this.party.newcomer;
    if (picture && isReady) this.join(picture, "", false, others);
  }

  /** A child who has since been at another tablet has lost their token, but has just said who they are.
   * @param {Seat} seat */
  async comeBackByPicture(seat) {
    const door = await this.knock();
    if (!this.party.seats.includes(seat)) return;
    const { picture = "" } = seat.ticket;
    const waits =
      typeof door !== "string" &&
      door.pictures.some((each) => each.picture === picture && each.state === "waiting");
    if (!waits) return this.forget(seat);
    this.party.drop(seat);
    this.expected.push(picture);
    this.admitExpected();
  }

  /** @param {Seat} seat */
  forget(seat) {
    this.party.drop(seat);
    this.admitExpected();
    if (this.party.seats.length === 0) this.startOver();
    else this.party.restThoseWithNoRoom();
    this.redraw();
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
    this.redraw();
  }

  /** @param {Seat} seat */
  changed(seat) {
    if (seat.status === "waiting" && this.choseFree) {
      // Two children reached for one animal. That is nothing to trouble the teacher with.
      this.justTaken = seat.ticket.picture ?? null;
      this.forget(seat);
      if (this.party.seats.length) this.addsFriend = true;
    }
    if (seat.status === "welcomed") this.party.noteUse();
    if (seat.status === "welcomed" || seat.status === "online") this.party.save();
    if (seat.status === "online" && seat.view) {
      allowSound(seat.view.options.sound);
      this.party.restThoseWithNoRoom();
      this.admitExpected();
    }
    this.sharing.redraw(this.sharing.screensOf(seat));
  }

  /** @param {Seat} seat @param {string} error */
  refused(seat, error) {
    if (error === "new_lesson" && this.party.lent) this.party.stay();
    else if (error === "new_lesson") this.askWho();
    else if (error === "bad_token" && seat.arriving && !seat.view) this.comeBackByPicture(seat);
    else if (error === "bad_token") this.forget(seat);
    else if (error === "replaced" && this.party.sitting.length) {
      this.party.letGo(seat);
      this.party.restThoseWithNoRoom();
    } else if (error === "removed") {
      this.party.restThoseWithNoRoom();
      setTimeout(() => {
        if (this.party.seats.includes(seat) && !this.notice) seat.sit();
      }, TRY_AGAIN_MS);
    } else {
      if (seat.ticket.token) this.party.leave();
      else this.party.drop(seat);
      this.expected = [];
      this.notice = error;
      if (error === "locked") this.awaitUnlocking(seat.ticket);
      if (error === "server_full") this.retryTimer = setTimeout(() => this.dismissNotice(), FULL_RETRY_MS);
    }
    this.redraw();
  }

  /** @type {import("./net/seat.js").SeatOwner["judged"]} */
  judged(seat, verdict, move) {
    this.sharing.screensOf(seat)?.judged(seat, verdict, move);
  }
}

/** @param {{state: string}} picture */
const isFree = ({ state }) => state === "free";
