// One child's seat, as the tablet knows it. It outlives its sockets.

import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Stamps } from "./stamps.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {{token?: string, picture?: string, name?: string, beside?: number, lesson?: number,
 *   language?: string | null}} Ticket */
/** @typedef {{book?: import("../../shared/messages.js").BookView, wardrobe?: import("../../shared/messages.js").WardrobeView}} Pages */
/**
 * @typedef {object} SeatOwner
 * @property {string | null} [language] for the server's sentences; without one it follows the browser
 * @property {unknown} [corner] whether the tablet calls children in turn
 * @property {(seat: Seat) => void} changed
 * @property {(seat: Seat, error: string) => void} refused
 * @property {(seat: Seat, verdict: import("../../shared/messages.js").Verdict, move: import("./outbox.js").Move) => void} judged
 */

const REFUSALS = [
  ...["replaced", "new_lesson", "bad_token", "removed", "no_such_room", "locked", "room_full", "server_full"],
  ...["not_approved", "name_too_long", "no_such_picture", "bad_protocol"],
];
// A room that has stopped giving tasks says nothing of them to a tablet that comes back.
const TASK_FOLLOWS_MS = 3000;

export class Seat {
  /** @param {string} code @param {Ticket} ticket @param {SeatOwner} owner */
  constructor(code, ticket, owner) {
    this.code = code;
    this.ticket = ticket;
    this.owner = owner;
    this.link = new Link(code, this);
    this.stamps = new Stamps();
    /** @type {"dialling" | "waiting" | "welcomed" | "online" | "offline"} */
    this.status = "dialling";
    /** @type {number | null} */
    this.player = null;
    /** @type {View | null} */
    this.view = null;
    this.viewAtMs = 0;
    /** @type {import("../../shared/messages.js").You | null} */
    this.you = null;
    /** @type {import("../../shared/messages.js").TaskView | null} */
    this.task = null;
    this.taskTimer = 0;
    /** The potions of this lesson's latest warm-up tasks. @type {import("../../shared/messages.js").WonPotion[]} */
    this.shelf = [];
    /** By player, as this socket has been sent them. @type {Record<number, Pages>} */
    this.books = {};
    /** @type {Outbox | null} */
    this.outbox = null;
    /** Only the seat whose table is on screen can shout. */
    this.onScreen = false;
    this.clearTimer = 0;
    /** Whether it was picked on this page, and has made no move since. */
    this.justPicked = !ticket.token;
    /** Whether the child has just come through the door, and has seen no table yet. */
    this.arriving = !ticket.token;
    /** Why the server closed the socket. @type {string | null} */
    this.refusal = null;
    /** About the last request that the server could not meet.
     * @type {import("../../shared/messages.js").Complaint | null} */
    this.complaint = null;
  }

  get me() {
    return this.view?.players.find(({ id }) => id === this.player);
  }

  /** The child's own settings, or else the class's. */
  get own() {
    return { faces: this.you?.faces ?? this.view?.options.faces ?? "both", calm: Boolean(this.you?.calm) };
  }

  /** The moves at the table that await a verdict, oldest first. */
  get unanswered() {
    return this.outbox?.sent.flatMap(({ move }) => (move.type === "answer" ? [] : move)) ?? [];
  }

  /** The answers to tasks that await one. */
  get answers() {
    return this.outbox?.sent.flatMap(({ move }) => (move.type === "answer" ? move : [])) ?? [];
  }

  /** @param {import("./outbox.js").Move} move */
  play(move) {
    if (!this.outbox || !this.view) return;
    this.link.send(this.outbox.add({ move, round: this.view.round }));
    this.owner.changed(this);
  }

  /** @returns {import("../../shared/messages.js").Join} */
  joinMessage() {
    const { token, lesson, language } = this.ticket;
    return {
      type: "join",
      protocol: 1,
      ...(token ? { token, lesson } : this.ticket),
      language: language ?? this.owner.language,
      ...(this.owner.corner ? { next_child: true } : {}),
    };
  }

  /** @param {import("../../shared/messages.js").ToTablet} message */
  receive(message) {
    switch (message.type) {
      case "welcome":
        Object.assign(this.ticket, { token: message.token, lesson: message.lesson });
        if (this.player !== message.player) this.outbox = new Outbox(this.code, message.player);
        this.player = message.player;
        this.status = "welcomed";
        this.refusal = null;
        this.books = {};
        this.doubtTask();
        break;
      case "waiting":
        this.status = "waiting";
        break;
      case "table":
        this.see(message);
        break;
      case "you":
        this.you = message;
        if (message.tries) this.justPicked = false;
        Object.assign(this.ticket, { picture: message.picture, name: message.name });
        break;
      case "task":
        clearTimeout(this.taskTimer);
        this.task = message;
        if (!message.done) this.shelf = [];
        break;
      case "sums":
        if (this.task) this.task.sums = message.sums;
        break;
      case "book":
      case "wardrobe":
        this.books[message.player] = { ...this.books[message.player], [message.type]: message };
        break;
      case "verdict": {
        const sent = this.outbox?.answer(message.id);
        if (sent) this.owner.judged(this, message, sent.move);
        break;
      }
      case "probe":
        this.stamps.probed(message.at);
        return this.answerProbes();
      case "error":
        if (REFUSALS.includes(message.error)) return this.refuse(message.error);
        this.complaint = message;
        break;
      default:
        return;
    }
    // Remembered, so that the next visit loads no other language on the way in.
    if (this.you && this.view) this.ticket.language = this.you.language ?? this.view.options.language;
    this.owner.changed(this);
  }

  /** Keeps it on screen meanwhile, so that a reconnect costs the child nothing. */
  doubtTask() {
    clearTimeout(this.taskTimer);
    if (!this.task) return;
    this.taskTimer = setTimeout(() => {
      if (this.status === "online") this.task = null;
      this.owner.changed(this);
    }, TASK_FOLLOWS_MS);
  }

  /** @param {View} view */
  see(view) {
    if (view.round !== this.view?.round) this.complaint = null;
    this.view = view;
    this.viewAtMs = performance.now();
    this.stamps.received(view, this.viewAtMs);
    this.outbox?.keepRound(view.round);
    if (this.status === "online") return;
    this.status = "online";
    for (const { move } of this.outbox?.sent ?? []) this.link.send(move);
  }

  /** @param {View} view @param {number} nowMs */
  painted(view, nowMs) {
    this.stamps.painted(view, nowMs);
    this.answerProbes();
  }

  answerProbes() {
    clearTimeout(this.clearTimer);
    const { clears, waitMs } = this.stamps.due(performance.now(), this.onScreen && !document.hidden);
    for (const at of clears) this.link.send({ type: "clear", at });
    if (waitMs !== null) this.clearTimer = setTimeout(() => this.answerProbes(), waitMs);
  }

  wake() {
    this.stamps.forget();
    this.answerProbes();
    // Dialling again would put the request to the teacher a second time.
    if (this.status !== "waiting") this.link.wake();
  }

  dropped() {
    this.stamps = new Stamps();
    this.status = "offline";
    this.owner.changed(this);
  }

  /** @param {string} error */
  refuse(error) {
    this.leave();
    this.refusal = error;
    this.owner.refused(this, error);
  }

  sit() {
    this.status = "dialling";
    this.link.open();
  }

  leave() {
    this.link.close();
    this.status = "offline";
  }
}
