// One socket that keeps itself open: it answers pings, notices their absence, and dials again.

import { decode, encode } from "../../shared/msgpack.js";

// Pings come every 2 seconds. A tablet that loses Wi-Fi gets no close event, only silence.
const SILENCE_MS = 5500;
const QUIET_MS = 2500;
const WAKE_ANSWER_MS = 1500;
const DIAL_MS = 8000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * @typedef {object} LinkOwner
 * @property {() => import("../../shared/messages.js").Join} joinMessage
 * @property {(message: import("../../shared/messages.js").ToTablet) => void} receive
 * @property {() => void} dropped
 */

export class Link {
  /** @param {string} code @param {LinkOwner} owner */
  constructor(code, owner) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${code}`;
    this.owner = owner;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.wanted = false;
    this.failures = 0;
    this.heardAtMs = Date.now();
    this.timer = 0;
  }

  /** Whether a ping is overdue, though not yet by enough to dial again. */
  get isQuiet() {
    return Date.now() - this.heardAtMs > QUIET_MS;
  }

  open() {
    this.hangUp();
    this.wanted = true;
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send(this.owner.joinMessage());
    socket.onmessage = (event) => this.hear(event.data);
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.expectWithin(DIAL_MS);
  }

  close() {
    this.wanted = false;
    this.hangUp();
  }

  /** @param {import("../../shared/messages.js").FromTablet} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(encode(message));
  }

  /** The tablet has slept or been hidden, so the socket may be dead without knowing it. */
  wake() {
    if (!this.wanted) return;
    if (this.socket?.readyState === WebSocket.OPEN && Date.now() - this.heardAtMs < SILENCE_MS) {
      this.send({ type: "refresh" });
      this.expectWithin(WAKE_ANSWER_MS);
    } else {
      this.failures = 0;
      this.owner.dropped();
      this.open();
    }
  }

  /** @param {ArrayBuffer} data */
  hear(data) {
    let message;
    try {
      message = decode(new Uint8Array(data));
    } catch {
      // A fresh socket brings a whole view, so nothing is lost with the bad frame.
      this.retry();
      return;
    }
    this.heardAtMs = Date.now();
    this.expectWithin(SILENCE_MS);
    if (message?.type === "table") this.failures = 0;
    if (message?.type === "ping") this.send({ type: "pong", n: message.n });
    else if (message) this.owner.receive(message);
  }

  /** @param {number} limitMs */
  expectWithin(limitMs) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), limitMs);
  }

  retry() {
    this.hangUp();
    this.owner.dropped();
    // Jitter keeps a whole class from dialling in step after the server restarts.
    const waitMs = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => {
      // A hidden tab waits for its wake: the child may be playing in another by now.
      if (!document.hidden) this.open();
    }, waitMs);
  }

  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
