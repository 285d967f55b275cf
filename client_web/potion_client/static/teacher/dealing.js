// Which tables the dealer's controls act on, and dealing to them.

import { gameOf } from "../shared/games.js";
import { command } from "./room.js";
import { state, tableOf } from "./state.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomTable} Table */

/** The table that the controls act on, when they do not act on all. */
export const enlargedTable = (/** @type {Room} */ room) =>
  room.tables.length > 1 ? tableOf(room, state.enlarged) : undefined;

export const canDeal = (/** @type {Table} */ { view }) =>
  view.phase === "playing" && gameOf(view).hasDealer && view.cards_left > 0;

/** @param {Room} room */
export function inScope(room) {
  const one = enlargedTable(room);
  return one ? [one] : room.tables;
}

/** @param {Room} room */
export function deal(room) {
  if (inScope(room).some(canDeal)) command("deal", enlargedTable(room)?.table);
}
