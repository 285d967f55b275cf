// The children at this tablet: one as a rule, or up to four who share it.

import { gameOf, rulesAhead } from "../shared/games.js";
import { deviceStore, tabStore, ticketsKey } from "../shared/store.js";
import { Seat } from "./net/seat.js";

/** @typedef {import("./net/seat.js").Ticket} Ticket */

const MOST_CHILDREN = 4;
// A tablet that has lain unused for this long may be in other hands.
const PUT_DOWN_MS = 15 * 60_000;

export class Party {
  /** @param {string} code @param {import("./net/seat.js").SeatOwner} owner
   * @param {{room: number}} glass how many it has room for, side by side */
  constructor(code, owner, glass) {
    this.glass = glass;
    this.code = code;
    this.owner = owner;
    this.key = ticketsKey(code);
    const token = new URLSearchParams(location.hash.slice(1)).get("seat");
    if (token) {
      history.replaceState(null, "", location.pathname + location.search);
      tabStore.set(this.key, [{ token }]);
    }
    // The teacher's own seat may have been lent to this tab before the class came to play in it.
    const isForTheClass = new URLSearchParams(location.search).has("here");
    /** A seat that came in the address is this tab's alone, and leaves a child's remembered seat be. */
    this.lent = !isForTheClass && tabStore.get(this.key) !== null;
    this.store = this.lent ? tabStore : deviceStore;
    /** @type {Seat[]} */
    this.seats = [];
    /** Friends who left this tablet, by picture: a slip of the finger needs no teacher to undo it.
     * @type {Map<string | undefined, Ticket>} */
    this.parted = new Map();
    this.saved = "";
  }

  /** Takes up the remembered seats, without sitting down yet. */
  recall() {
    this.leave();
    this.seats = this.remembered.map((ticket) => new Seat(this.code, ticket, this.owner));
  }

  /** Another tab may have written these. @returns {Ticket[]} */
  get remembered() {
    const memory = this.store.get(this.key);
    return Array.isArray(memory) ? memory.filter((ticket) => typeof ticket?.token === "string") : [];
  }

  /** Whether the tablet has been in another class, or put down, since these children last used it. */
  get mayHaveChangedHands() {
    const last = deviceStore.get("last-used");
    return !this.lent && last !== null && (last.code !== this.code || Date.now() - last.atMs > PUT_DOWN_MS);
  }

  noteUse() {
    if (this.lent || !this.seats.some(({ status }) => ["welcomed", "online"].includes(status))) return;
    deviceStore.set("last-used", { code: this.code, atMs: Date.now() });
  }

  get tickets() {
    return this.seats.map(({ ticket }) => ticket).filter(({ token }) => token);
  }

  save() {
    if (JSON.stringify(this.tickets) !== this.saved) this.remember(this.tickets);
  }

  /** @param {Ticket[]} tickets */
  remember(tickets) {
    const memory = tickets.length ? tickets : null;
    this.saved = JSON.stringify(this.tickets);
    this.store.set(this.key, memory);
    if (!this.lent) deviceStore.set("last-room", memory && { code: this.code, picture: tickets[0].picture });
  }

  sit() {
    for (const seat of this.seats) seat.sit();
  }

  /** These children say that the tablet is still theirs, whatever the lesson. */
  stay() {
    for (const seat of this.seats) {
      seat.ticket.lesson = undefined;
      seat.arriving = true;
      // The last lesson's table must not flash up on the way in.
      seat.view = seat.you = seat.task = null;
    }
    this.sit();
  }

  leave() {
    for (const seat of this.seats) seat.leave();
  }

  /** @param {Ticket} ticket */
  add(ticket) {
    const beside = this.sitting.find(({ player }) => player)?.player ?? undefined;
    const seat = new Seat(this.code, this.parted.get(ticket.picture) ?? { ...ticket, beside }, this.owner);
    this.parted.delete(ticket.picture);
    this.seats.push(seat);
    seat.sit();
  }

  /** @param {Seat[]} seats */
  drop(...seats) {
    for (const seat of seats) seat.leave();
    this.seats = this.seats.filter((seat) => !seats.includes(seat));
    this.remember(this.remembered.filter(({ token }) => !seats.some(({ ticket }) => ticket.token === token)));
  }

  /** For a seat that is now played elsewhere. It stays remembered, since that may be in another tab of this browser.
   * @param {Seat} seat */
  letGo(seat) {
    this.seats = this.seats.filter((each) => each !== seat);
    this.saved = JSON.stringify(this.tickets);
  }

  /** Those who have a seat, or are on their way back to it. */
  get sitting() {
    return this.seats.filter((seat) => seat.ticket.token && seat.link.wanted && !seat.refusal);
  }

  /** Those who have a table to look at. */
  get present() {
    return this.seats.filter((seat) => seat.view && seat.link.wanted && !seat.refusal);
  }

  /** A child who is on the way in for the first time. */
  get newcomer() {
    return this.seats.find((seat) => !seat.ticket.token);
  }

  /** Those whom a race has no room for. */
  get resting() {
    return this.present.length ? this.seats.filter((seat) => !seat.refusal && !seat.link.wanted) : [];
  }

  /** Any screen takes four in the slow game, which they pass round. */
  get hasRoomForAFriend() {
    const view = this.present[0]?.view;
    const most = view && gameOf(rulesAhead(view)).passedRound ? MOST_CHILDREN : this.glass.room;
    return !this.lent && this.seats.length < most;
  }

  /** In a race each child needs a pane. The seats of any others rest, so that no table waits for them. */
  restThoseWithNoRoom() {
    const seats = this.seats.filter((seat) => !seat.refusal);
    const [first] = seats;
    if (first && !first.link.wanted) first.sit();
    if (first?.status !== "online") return;
    const isRace = first.view && !gameOf(rulesAhead(first.view)).passedRound;
    seats.forEach((seat, index) => {
      if (isRace && index >= this.glass.room) seat.leave();
      else if (!seat.link.wanted) seat.sit();
    });
  }
}
