// How a class's lesson stands, for the teacher's page and for her bar over a game on her own screen.

import { inRound } from "./games.js";
import { t } from "./text.js";

/** @typedef {import("./messages.js").TeacherView} Room */
/** @typedef {NonNullable<Room["routine"]>["stage"]} Stage */

export const MINUTE_MS = 60_000;
const USUAL_MINUTES = 10;
/** @type {Stage[]} */
export const STAGES = ["warm_up", "race", "finale"];

export const stageAfter = (/** @type {Stage} */ stage) => STAGES[STAGES.indexOf(stage) + 1];

/** Tables also pause by themselves, as when the disk is full. */
export function isPaused(/** @type {Room} */ room) {
  const open = room.tables.filter(({ view }) => inRound(view));
  return room.paused || (open.length > 0 && open.every(({ view }) => view.phase === "paused"));
}

export function routineName(/** @type {Room} */ { settings }) {
  const count = Math.round(settings.routine_ms / MINUTE_MS);
  return count === USUAL_MINUTES ? t("teacher.routine.name") : t("teacher.routine.name_of", { count });
}
