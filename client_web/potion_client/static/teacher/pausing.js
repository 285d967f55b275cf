// "All eyes on me": one pause for the tasks, the tables and the routine's clock.

import { isPaused } from "../shared/lesson.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { change } from "./room.js";
import { isPlaying } from "./state.js";
import { button } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

/** Whether this pause is on the page. In an ordinary round, the dealer's is. */
export function offersPause(/** @type {Room} */ room) {
  if (room.routine) return room.routine.stage !== "finale";
  const anyone = room.players.some((player) => player.table !== null && !player.removed);
  return room.settings.warm_up && !isPlaying(room) && (anyone || room.paused);
}

/** @param {Room} room */
export function togglePause(room) {
  const paused = !isPaused(room);
  return change("POST", "/commands", { do: paused ? "pause" : "resume" }, (shown) => (shown.paused = paused));
}

export const spaceBarHint = () => h("kbd", { "aria-hidden": "true" }, t("teacher.space"));

/** @param {Room} room */
export function pauseButton(room) {
  const paused = isPaused(room);
  return button([t(paused ? "teacher.resume" : "teacher.pause"), spaceBarHint()], () => togglePause(room), {
    icon: paused ? "play" : "pause",
    kind: paused ? "pause primary" : "pause",
    "aria-keyshortcuts": "Space",
  });
}
