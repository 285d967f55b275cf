// Today's ten minutes: the button that begins it, and the bar that runs it.

import { glyph } from "../shared/board.js";
import { isPaused, routineName, stageAfter, STAGES } from "../shared/lesson.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { confirmFirst } from "./dialogs.js";
import { codeButton } from "./join.js";
import { openMore } from "./more.js";
import { pauseButton } from "./pausing.js";
import { change, command } from "./room.js";
import { isSeated, seatButtons } from "./seat.js";
import { isOwnTeacher } from "./stand-in.js";
import { childrenOf, isPlaying, state } from "./state.js";
import { button, hint, link, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {NonNullable<Room["routine"]>} Routine */

const goTo = (/** @type {Routine["stage"] | null} */ stage) => change("PUT", "/routine", { stage });

/** It stands apart from Start and its settings, since it plays none of them. */
export const routineOffer = (/** @type {Room} */ room) =>
  h(
    "section",
    { class: "panel routine-offer" },
    button(routineName(room), () => goTo("warm_up"), { icon: "hourglass" }),
    hint(t("teacher.routine.offer")),
  );

/**
 * @param {Room} room
 * @param {Routine} routine
 */
export function routineBar(room, routine) {
  const over = routine.stage === "finale";
  const paused = !over && isPaused(room);
  const [now, next] = paused
    ? [t("teacher.paused"), t("teacher.routine.paused")]
    : sentences(room, routine.stage);
  return h(
    "section",
    { class: paused ? "panel routine is-paused" : "panel routine", "aria-label": routineName(room) },
    h("div", { class: "routine-track" }, stages(routine), !over && timesLeft(room, routine)),
    h("p", { class: "routine-words", role: "status" }, h("strong", {}, now), " ", h("span", {}, next)),
    over ? waysOn(room) : controls(room, routine),
  );
}

/**
 * What is happening now, and what comes next.
 * @param {Room} room
 * @param {Routine["stage"]} stage
 */
function sentences(room, stage) {
  const moment = stage === "race" && !isPlaying(room) ? "raced" : stage;
  const next = waitsForAChild(room) ? t("teacher.routine.waits") : t(`teacher.routine.next.${moment}`);
  return [t(`teacher.routine.now.${moment}`), next];
}

/** The server's clock stands still for as long as this holds. */
const waitsForAChild = (/** @type {Room} */ room) =>
  room.routine?.stage === "warm_up" && !childrenOf(room).some((child) => child.connected);

const stages = (/** @type {Routine} */ routine) =>
  h(
    "ol",
    {},
    STAGES.map((stage, index) =>
      h(
        "li",
        { "aria-current": stage === routine.stage && "step" },
        index > 0 && glyph("arrow-right"),
        h("span", {}, t(`teacher.routine.stage.${stage}`)),
      ),
    ),
  );

let lastTold = { news: "", at: 0 };

/**
 * Frames can be seconds apart, and the clock runs on between them.
 * @param {Room} room
 * @param {Routine} routine
 */
function timesLeft(room, { stage, stage_left_ms, left_ms }) {
  const still = room.paused || waitsForAChild(room);
  const news = `${left_ms} ${still}`;
  if (news !== lastTold.news) lastTold = { news, at: performance.now() };
  const passedMs = still || state.link !== "live" ? 0 : performance.now() - lastTold.at;
  const clock = (/** @type {number} */ ms) => {
    const seconds = Math.max(0, Math.ceil((ms - passedMs) / 1000));
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  return h(
    "p",
    { role: "timer" },
    h("strong", {}, t("teacher.routine.left", { time: clock(stage_left_ms) })),
    stage === "warm_up" && [" ", h("span", {}, t("teacher.routine.left_in_all", { time: clock(left_ms) }))],
  );
}

/**
 * @param {Room} room
 * @param {Routine} routine
 */
function controls(room, { stage }) {
  const next = stageAfter(stage);
  const skip = () => (isPlaying(room) ? confirmSkip(next) : goTo(next));
  // What comes and goes stands first, so that Pause and Skip on stay where they were.
  return row(
    isSeated(room) && seatButtons(room),
    isPlaying(room) && codeButton(room),
    pauseButton(room),
    button(t("teacher.routine.skip"), skip, { icon: "pass" }),
    button(t("teacher.routine.stop"), confirmStop, { icon: "stop" }),
    button(t("teacher.routine.open_settings"), openMore, { icon: "gear" }),
  );
}

const waysOn = (/** @type {Room} */ room) =>
  row(
    isOwnTeacher() && link(t("teacher.after.report"), `/teacher/report/${room.code}`, { icon: "chart" }),
    button(t("teacher.routine.finish"), () => goTo(null), { icon: "check", kind: "primary big" }),
  );

const confirmSkip = (/** @type {Routine["stage"]} */ next) =>
  confirmFirst(
    { title: t("teacher.routine.skip_ask"), text: t("teacher.end.text"), action: t("teacher.routine.skip") },
    () => goTo(next),
  );

const confirmStop = () =>
  confirmFirst(
    {
      title: t("teacher.routine.stop_ask"),
      text: t("teacher.routine.stop_text"),
      action: t("teacher.routine.stop"),
    },
    stop,
  );

/** The server would let the races go on, under settings that the page no longer shows. */
async function stop() {
  if (state.room && isPlaying(state.room) && !(await command("end"))) return false;
  return goTo(null);
}
