// How cards are dealt: the timer's speed, and whether it is brisk. The server takes a speed alone to mean
// "not brisk", so the two are always sent together.

import { t } from "../shared/text.js";
import { changeEverywhere, listed, without } from "./class-settings.js";
import { speedName } from "./options.js";
import { changeSettings, changeTable, tell } from "./room.js";
import { toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomTable} Table */
/** @typedef {Pick<Table, "deal_every_ms" | "brisk">} Pace */

export const hasOwnPace = (/** @type {Table} */ { own }) => "deal_every_ms" in own || "brisk" in own;

/**
 * From the settings and not from the table's own report, so that a change shows before the server confirms it.
 * @param {Room} room
 * @param {Table} [table] without one, the class's
 * @returns {Pace}
 */
export function paceOf({ settings }, table) {
  const own = table?.own ?? {};
  if (own.deal_every_ms !== undefined) return { deal_every_ms: own.deal_every_ms, brisk: own.brisk ?? false };
  return { deal_every_ms: settings.deal_every_ms, brisk: own.brisk ?? settings.brisk };
}

/**
 * A table's pace in words. Where neither it nor the class is brisk, the speed says it all.
 * @param {Room} room
 * @param {Table} table
 */
export function paceName(room, table) {
  const { deal_every_ms, brisk } = paceOf(room, table);
  const speed = speedName(deal_every_ms);
  if (deal_every_ms === null || !(brisk || room.settings.brisk)) return speed;
  return t(brisk ? "teacher.speed.with_brisk" : "teacher.speed.without_brisk", { speed });
}

/**
 * The switch as a form has it, with room to say what it does.
 * @param {Pace} pace
 * @param {(brisk: boolean) => unknown} onChange
 */
export const briskSwitch = ({ deal_every_ms, brisk }, onChange) =>
  toggle(t("teacher.speed.brisk_explained"), brisk, onChange, { disabled: deal_every_ms === null });

/**
 * Dealing is the dealer's business of the moment, so it reaches every table.
 * @param {Room} room
 * @param {Pace} pace
 */
export async function changePace(room, pace) {
  const before = paceOf(room);
  const overruled = room.tables.filter(hasOwnPace);
  if (!(await changeEverywhere(pace)) || !overruled.length) return;
  tell(t("teacher.all.speed", listed(overruled)), () => {
    changeSettings(before);
    for (const { table, own } of overruled) changeTable(table, own);
  });
}

/**
 * It reaches every table, and each keeps its speed.
 * @param {Room} room
 * @param {boolean} brisk
 */
export function changeBrisk(room, brisk) {
  const usual = { ...paceOf(room), brisk };
  changeSettings(usual);
  for (const table of room.tables.filter(hasOwnPace))
    changeTablePace(table, { ...paceOf(room, table), brisk }, usual);
}

/**
 * A table that is back at the class's pace has none of its own.
 * @param {Table} table
 * @param {Pace} pace
 * @param {Pace} usual the class's
 */
export function changeTablePace({ table, own }, pace, usual) {
  const byHand = pace.deal_every_ms === null;
  const asClass = pace.deal_every_ms === usual.deal_every_ms && (byHand || pace.brisk === usual.brisk);
  return changeTable(table, asClass ? without(own, "deal_every_ms", "brisk") : { ...own, ...pace });
}
