// How the children are getting on with their own tasks.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { offersPause, pauseButton } from "./pausing.js";
import { childrenOf } from "./state.js";
import { sign } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

/** @type {Record<string, string>} */
const TROUBLE_ICONS = { stuck: "question", idle_at_task: "sleep" };

export const hasTasks = (/** @type {Room} */ { routine, settings }) =>
  routine ? routine.stage !== "finale" : settings.warm_up;

/** A child counts as idle sooner at a task than in a race, so the two need different words. */
export const reasonsToHelp = (/** @type {Player} */ { help, working }) =>
  help.map((reason) => (reason === "idle" && working ? "idle_at_task" : reason));

const troubleOf = (/** @type {Player} */ child) =>
  reasonsToHelp(child).find((reason) => reason in TROUBLE_ICONS);

/** @param {Player} child */
export function troubleSign(child) {
  const trouble = troubleOf(child);
  return trouble && sign(TROUBLE_ICONS[trouble], t(`teacher.needs.${trouble}`), "trouble passing");
}

/** @param {Player} child */
export function tasksDone({ done, working }) {
  const label = t("teacher.warm_up.done", { count: done });
  return h(
    "span",
    { class: working ? "done working" : "done", role: "img", "aria-label": label, title: label },
    glyph("check"),
    done,
  );
}

/** The class in a line, which is also the key to the signs beside the names. */
export function warmUpStrip(/** @type {Room} */ room) {
  if (!offersPause(room)) return null;
  // The routine's bar has the pause, and says so.
  const paused = room.paused && !room.routine;
  return h(
    "div",
    { class: paused ? "warm-up is-paused" : "warm-up" },
    h(
      "div",
      {},
      h(
        "div",
        { class: "line" },
        h("h3", { "aria-live": "polite" }, t(paused ? "teacher.paused" : "teacher.routine.stage.warm_up")),
        !paused && h("span", {}, t("teacher.warm_up.cauldron", { count: room.sums })),
      ),
      h("p", { class: "line" }, room.paused ? t("teacher.warm_up.paused") : counts(room)),
    ),
    !room.routine && pauseButton(room),
  );
}

/** @param {Room} room */
function counts(room) {
  const busy = childrenOf(room).filter((child) => child.working);
  const countOf = (/** @type {string | undefined} */ trouble) =>
    busy.filter((child) => troubleOf(child) === trouble).length;
  return [
    h("span", {}, glyph("check"), t("teacher.warm_up.working", { count: countOf(undefined) })),
    ...Object.entries(TROUBLE_ICONS).map(
      ([trouble, icon]) =>
        countOf(trouble) > 0 &&
        h(
          "span",
          { class: "trouble" },
          glyph(icon),
          t(`teacher.warm_up.${trouble}`, { count: countOf(trouble) }),
        ),
    ),
  ];
}
