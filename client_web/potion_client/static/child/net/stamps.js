// The tablet's half of a fair race: stamps for its own shouts, and clears for other children's.
// It is given the time, and touches neither the page nor the socket. See docs/fair-races.md.

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {{at: number, paintedMs: number | null}} Note the first view that held an item */

// No server allows for more lag than this, so an older view must have waited in a buffer through a sleep.
const MAX_ALLOWANCE_MS = 500;

/** @param {Note} note @param {number} nowMs */
const clockOf = (note, nowMs) => note.at + Math.max(0, nowMs - (note.paintedMs ?? nowMs));

export class Stamps {
  constructor() {
    /** Notes outlive their items, for a shout on a potion that has just gone. @type {Map<string, Note>} */
    this.notes = new Map();
    /** @type {View | null} */
    this.latest = null;
    this.allPainted = true;
    /** @type {number[]} */
    this.probes = [];
    this.clearedAt = -Infinity;
  }

  /** After a reconnect or a wake: the tablet's clock may have stopped. */
  forget() {
    this.notes.clear();
    this.latest = null;
    this.allPainted = true;
    this.clearedAt = -Infinity;
  }

  /** @param {View} view @param {number} nowMs */
  received(view, nowMs) {
    const before = this.latest;
    if (before?.round !== view.round || before?.table !== view.table || before?.phase !== view.phase) {
      this.forget();
    }
    for (const key of keysOf(view)) {
      const note = this.notes.get(key);
      const wasBuffered = note?.paintedMs != null && view.at - clockOf(note, nowMs) > MAX_ALLOWANCE_MS;
      if (!note || wasBuffered) this.notes.set(key, { at: view.at, paintedMs: null });
    }
    this.latest = view;
    this.allPainted = false;
  }

  /** @param {View} view @param {number} nowMs */
  painted(view, nowMs) {
    for (const key of keysOf(view)) {
      const note = this.notes.get(key);
      if (note && note.paintedMs === null && note.at <= view.at) note.paintedMs = nowMs;
    }
    if (view === this.latest) this.allPainted = true;
  }

  /** @param {number} potion @param {number[]} cards @param {number} tapMs */
  forShout(potion, cards, tapMs) {
    return this.stamp([`potion ${potion}`, ...cards.map((id) => `card ${id}`)], tapMs);
  }

  /** @param {View} shown @param {number} tapMs */
  forCall(shown, tapMs) {
    return this.stamp(keysOf(shown), tapMs);
  }

  /** Undefined without notes; the server then stamps on arrival. @param {string[]} keys @param {number} tapMs */
  stamp(keys, tapMs) {
    const notes = this.notesOf(keys);
    if (notes.length === 0 || notes.length < keys.length) return undefined;
    // A tap can wait behind the timer that sent a clear, and a clear is a promise.
    return Math.max(Math.ceil(clockOf(notes[notes.length - 1], tapMs)), Math.floor(this.clearedAt) + 1);
  }

  /** Oldest first. @param {string[]} keys */
  notesOf(keys) {
    return keys.flatMap((key) => this.notes.get(key) ?? []).sort((a, b) => a.at - b.at);
  }

  /** @param {number} at */
  probed(at) {
    this.probes.push(at);
  }

  /**
   * The probes to answer now, and how long until the next. A paint also calls for another look.
   * @param {number} nowMs
   * @param {boolean} canShout false for a hidden tab, which answers at once
   * @returns {{clears: number[], waitMs: number | null}}
   */
  due(nowMs, canShout) {
    if (this.probes.length === 0 || (canShout && !this.allPainted)) return { clears: [], waitMs: null };
    const earliest = canShout ? this.earliestStamp(nowMs) : Infinity;
    const clears = this.probes.filter((at) => at < earliest);
    this.probes = this.probes.filter((at) => at >= earliest);
    this.clearedAt = Math.max(this.clearedAt, ...clears);
    return { clears, waitMs: this.probes.length ? Math.min(...this.probes) - earliest + 1 : null };
  }

  /** The earliest stamp that a shout or call made now could get. @param {number} nowMs */
  earliestStamp(nowMs) {
    const view = this.latest;
    if (view?.phase !== "playing") return Infinity;
    const keys = keysOf(view);
    const all = this.notesOf(keys);
    const potions = this.notesOf(keys.slice(0, view.potions.length));
    const cards = this.notesOf(keys.slice(view.potions.length));
    // A call is timed from the newest item. A shout holds a potion and two cards, or one if a potion takes
    // one, so the very oldest items can never be its newest, and need not be waited for.
    const fewest = view.potions.some(({ count }) => count === 1) ? 1 : 2;
    const oldestAt =
      view.claim === "call"
        ? all[all.length - 1]?.at
        : Math.max(potions[0]?.at ?? Infinity, cards[fewest - 1]?.at ?? Infinity);
    return Math.min(...all.filter((note) => note.at >= oldestAt).map((note) => clockOf(note, nowMs)));
  }
}

/** Potions first. @param {View} view */
function keysOf(view) {
  return [...view.potions.map(({ id }) => `potion ${id}`), ...view.cards.map(({ id }) => `card ${id}`)];
}
