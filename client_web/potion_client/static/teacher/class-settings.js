// The class's settings, where they meet what the teacher has arranged at single tables.

import { t } from "../shared/text.js";
import { confirmFirst } from "./dialogs.js";
import { change, changeSettings, changeTable, offer, tell } from "./room.js";
import { tableOf } from "./state.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {Pick<import("../shared/messages.js").RoomTable, "table" | "own" | "arranged">} Table */
/** @typedef {keyof Table["own"]} OwnSetting */

/** Whether a table has anything that new tables would lose. */
export const isSetApart = (/** @type {Table} */ { arranged, own }) => arranged || Object.keys(own).length > 0;

/**
 * The arranged tables none of whose children is here. The page is not told their settings.
 * @param {Room} room
 * @returns {Table[]}
 */
export const awayTables = (room) =>
  room.arranged.filter((table) => !tableOf(room, table)).map((table) => ({ table, own: {}, arranged: true }));

const tablesSetApart = (/** @type {Room} */ room) =>
  [...room.tables.filter(isSetApart), ...awayTables(room)].sort((a, b) => a.table - b.table);

/** A table that differs by more than its pace would not suit just anyone, so shuffling leaves it alone. */
const playsItsOwn = (/** @type {Table} */ { own }) =>
  Object.keys(without(own, "deal_every_ms", "brisk")).length > 0;

/**
 * @param {Table["own"]} own
 * @param {OwnSetting[]} names
 */
export function without(own, ...names) {
  const rest = { ...own };
  for (const name of names) delete rest[name];
  return rest;
}

export const listed = (/** @type {Table[]} */ tables) => ({
  tables: tables.map(({ table }) => t("teacher.table.name", { table })).join(", "),
});

/**
 * Tables give up their own values of these settings.
 * @param {Table["own"]} settings
 */
export const changeEverywhere = (settings) =>
  change("PATCH", "", { settings, everywhere: true }, (room) => {
    Object.assign(room.settings, settings);
    const names = /** @type {OwnSetting[]} */ (Object.keys(settings));
    for (const table of room.tables) table.own = without(table.own, ...names);
  });

/**
 * A rule that one table was given on purpose stays. The teacher is told, and can make it follow the class.
 * @param {Room} room
 * @param {Exclude<OwnSetting, "deal_every_ms" | "brisk">} name
 * @param {string | boolean} value
 * @param {Promise<boolean>} [changed] the request, if it is more than this one setting
 */
export async function changeRule({ tables }, name, value, changed = changeSettings({ [name]: value })) {
  const apart = tables.filter(({ own }) => name in own && own[name] !== value);
  if (!(await changed) || !apart.length) return;
  offer(t("teacher.all.apart", listed(apart)), {
    label: t("teacher.all.reach"),
    act: async () => {
      for (const { table, own } of apart) await changeTable(table, without(own, name));
    },
  });
}

/**
 * @param {Room} room
 * @param {Room["settings"]["table_size"]} table_size
 */
export function changeTableSize(room, table_size) {
  const tables = tablesSetApart(room);
  const resize = () => changeSettings({ table_size });
  if (!tables.length) return resize();
  const words = {
    title: t("teacher.resize.ask"),
    text: t("teacher.resize.text", listed(tables)),
    action: t("teacher.resize.do"),
  };
  return confirmFirst(words, resize);
}

/**
 * @param {Room} room
 * @param {"shuffle" | "alike"} by
 */
export function reseat(room, by) {
  const tables = tablesSetApart(room);
  const kept = tables.filter(playsItsOwn);
  const dissolved = tables.filter((table) => !playsItsOwn(table));
  const seatAfresh = async () => {
    if (!(await change("POST", "/seating", { by }))) return false;
    const but = kept.length ? ` ${t("teacher.seating.done.own", listed(kept))}` : "";
    tell(t(`teacher.seating.done.${by}`) + but);
    return true;
  };
  if (!dissolved.length) return seatAfresh();
  const words = {
    title: t("teacher.seating.ask"),
    text: t("teacher.seating.ask_text", listed(dissolved)),
    action: t(`teacher.seating.${by}`),
  };
  return confirmFirst(words, seatAfresh);
}
