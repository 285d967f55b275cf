// What the teacher's page knows, and when it is drawn.

import { inRound } from "../shared/games.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomPlayer} Player */
/** @typedef {import("../shared/messages.js").ServerInfo} Server */
/** @typedef {import("../shared/redraw.js").Content} Content */
/**
 * @typedef {{label: string, icon?: string, act: () => unknown}} Offer
 * @typedef {{text: string, failed: boolean, icon?: string, offer?: Offer}} Message
 * @typedef {(room: Room, server: Server) => {title: Content, body: Content, wide?: boolean} | null} DialogView
 * @typedef {{id: number, view: DialogView, opener: Element | null, onClose?: () => void}} Dialog
 */

export const state = {
  /** @type {Server | null} */
  server: null,
  /** @type {Room | null} */
  room: null,
  /** @type {import("../shared/live.js").Link | "connecting"} */
  link: "connecting",
  /** The teacher has pressed Quit, and the server has not been started again. */
  hasQuit: false,
  /** @type {Message | null} */
  message: null,
  /** @type {Dialog[]} only the last shows; closing it brings back the one before */
  dialogs: [],
  /** @type {number | null} the table that is shown large, when there are several */
  enlarged: null,
  /** @type {number | null} the child who is being dragged to another table */
  dragged: null,
};

// A press and its release must land on the same thing, so the page holds still between them, though not for long.
const LONGEST_HOLD_MS = 600;

let draw = () => {};
let requested = false;
let heldUntil = 0;

export function redraw() {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    requested = false;
    if (performance.now() < heldUntil) redraw();
    else draw();
  });
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  addEventListener("pointerdown", () => (heldUntil = performance.now() + LONGEST_HOLD_MS), true);
  for (const release of ["pointerup", "pointercancel"])
    addEventListener(release, () => (heldUntil = 0), true);
}

export const isPlaying = (/** @type {Room} */ room) => room.tables.some(({ view }) => inRound(view));

export const childrenOf = (/** @type {Room} */ room) =>
  room.players.filter((player) => !player.teacher && !player.removed);

/** A child who shares another's tablet has no table of their own, but is here all the same. */
export const isHere = (/** @type {Room} */ room, /** @type {Player} */ child) =>
  child.table !== null || room.players.some((player) => player.partner === child.id);

/** At the tablet in the corner, which a child leaves when their turn is over. */
export const hasHadATurn = (/** @type {Room} */ room, /** @type {Player} */ child) =>
  child.done > 0 && !isHere(room, child);

export const playerOf = (/** @type {Room} */ room, /** @type {number | null} */ id) =>
  room.players.find((player) => player.id === id);

export const tableOf = (/** @type {Room} */ room, /** @type {number | null} */ number) =>
  room.tables.find((table) => table.table === number);
