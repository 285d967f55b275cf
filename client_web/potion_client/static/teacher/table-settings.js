// A table's own game, level and speed.

import { inRound } from "../shared/games.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { without } from "./class-settings.js";
import { openDialog } from "./dialogs.js";
import { autoChoice, levelField, openLevelPicker } from "./level-picker.js";
import { AUTO, levelName } from "./levels.js";
import { claimOptions, gameOptions, speedOptions } from "./options.js";
import { briskSwitch, changeTablePace, hasOwnPace, paceName, paceOf } from "./pace.js";
import { changeTable, command, practise } from "./room.js";
import { isOwnTeacher } from "./stand-in.js";
import { state, tableOf } from "./state.js";
import { button, hint, iconButton, menu, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomTable} Table */

const CLASS_LEVEL = "class";

/** What a table plays when it has no level of its own. */
const usualLevel = (/** @type {Room} */ room) => (room.routine ? AUTO : CLASS_LEVEL);

const colourName = (/** @type {boolean} */ on) =>
  t(on ? "teacher.table.colours" : "teacher.table.no_colours");

/**
 * What sets this table apart from the class, in a line.
 * @param {Room} room
 * @param {Table} table
 */
export function ownSettings(room, table) {
  const { own } = table;
  const level = own.level && levelName(own.level);
  // Of a table's own settings, the routine plays only the level.
  const parts = (
    room.routine
      ? [level]
      : [
          own.game && t(`teacher.game.${own.game}`),
          level,
          own.colour !== undefined && colourName(own.colour),
          own.claim && t(`teacher.claim.${own.claim}`),
          hasOwnPace(table) && paceName(room, table),
        ]
  ).filter(Boolean);
  return parts.length > 0 && h("p", { class: "own-settings" }, parts.join(" · "));
}

/**
 * In the routine a table can only be given a level, and only before its race.
 * @param {Room} room
 * @param {Table} table
 */
export function tableSettingsButton({ routine }, { table }) {
  if (!routine)
    return iconButton("gear", t("teacher.table.settings", { table }), () => openTableSettings(table));
  return (
    routine.stage === "warm_up" &&
    iconButton("gear", t("teacher.levels.for_table", { table }), () => openTableLevels(table))
  );
}

/** The drawn table lacks a choice that was made since the last frame. */
const latest = (/** @type {Table} */ drawn) => (state.room && tableOf(state.room, drawn.table)) ?? drawn;

/**
 * @param {Table} table
 * @param {keyof Table["own"]} name
 * @param {unknown} value undefined to follow the class
 */
function changeOwn(table, name, value) {
  const { own } = latest(table);
  return changeTable(table.table, value === undefined ? without(own, name) : { ...own, [name]: value });
}

/**
 * @template T
 * @param {[T, string][]} options
 * @returns {[T | undefined, string][]}
 */
const orAsClass = (options) => [[undefined, t("teacher.table.as_class")], ...options];

/**
 * @param {Room} room
 * @param {Table} table
 * @returns {import("./level-picker.js").Picking}
 */
const levelPicking = (room, table) => ({
  title: t("teacher.levels.for_table", { table: table.table }),
  chosen: table.own.level ?? usualLevel(room),
  pick: (id) => changeOwn(table, "level", id === usualLevel(room) ? undefined : id),
  first: room.routine ? [autoChoice()] : [[CLASS_LEVEL, t("teacher.table.as_class")], autoChoice()],
  pairsOnly: !room.routine && room.settings.pairs_only,
  // Outside the routine, the table's dialog has said so.
  warning: room.routine ? `${t("teacher.routine.level_stays")} ${t("teacher.table.lasts")}` : undefined,
});

const openTableLevels = (/** @type {number} */ number) =>
  openLevelPicker((room) => {
    const table = tableOf(room, number);
    return table ? levelPicking(room, table) : null;
  });

/**
 * @param {Room} room
 * @param {Table} table
 */
function paceFields(room, table) {
  const ownMs = table.own.deal_every_ms;
  const setSpeed = (/** @type {number | null | undefined} */ deal_every_ms) => {
    const now = latest(table);
    if (deal_every_ms === undefined)
      return changeTable(now.table, without(now.own, "deal_every_ms", "brisk"));
    return changeTable(now.table, { ...now.own, ...paceOf(room, now), deal_every_ms });
  };
  const setBrisk = (/** @type {boolean} */ brisk) =>
    changeTablePace(latest(table), { ...paceOf(room, latest(table)), brisk }, paceOf(room));
  return [
    menu(t("teacher.speed.label"), orAsClass(speedOptions(ownMs)), ownMs, setSpeed),
    briskSwitch(paceOf(room, table), setBrisk),
  ];
}

/** @param {number} number */
function openTableSettings(number) {
  const begin = async (/** @type {Promise<boolean>} */ started) => (await started) && close();
  const close = openDialog((room) => {
    const table = tableOf(room, number);
    if (!table || room.routine) return null;
    const pick = (
      /** @type {keyof Table["own"]} */ name,
      /** @type {string} */ label,
      /** @type {[unknown, string][]} */ options,
    ) => menu(label, orAsClass(options), table.own[name], (value) => changeOwn(table, name, value));
    return {
      title: t("teacher.table.settings", { table: number }),
      body: [
        h(
          "div",
          { class: "columns" },
          pick("game", t("teacher.setup.game"), gameOptions()),
          levelField(t("teacher.setup.level"), levelPicking(room, table), () => openTableLevels(number)),
          paceFields(room, table),
          pick("colour", t("teacher.table.colour"), [
            [true, colourName(true)],
            [false, colourName(false)],
          ]),
          pick("claim", t("teacher.more.claim"), claimOptions()),
        ),
        hint(`${t("teacher.table.when")} ${t("teacher.table.lasts")}`),
        !inRound(table.view) &&
          row(
            button(t("teacher.table.start", { table: number }), () => begin(command("start", number)), {
              icon: "play",
            }),
            isOwnTeacher() &&
              button(t("teacher.after.practise"), () => begin(practise(number)), {
                icon: "star",
              }),
          ),
      ],
    };
  });
}
