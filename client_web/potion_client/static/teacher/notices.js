// What the teacher must know now, each with what to do about it.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { wayToTheChildren } from "./play-here.js";
import { seatRequests } from "./requests.js";
import { change, command, tell } from "./room.js";
import { standInBanner } from "./stand-in.js";
import { state } from "./state.js";
import { banner, button } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

const DISK_TROUBLE = ["disk_full", "disk_read_only", "disk_error"];
const DISMISSIBLE = ["address_changed", "old_browser", "table_failed"];

/** @param {Room} room */
export function notices(room) {
  return h(
    "div",
    { class: "notices", "aria-live": "polite" },
    standInBanner(),
    state.link === "lost" && banner("lost", "grave", glyph("wifi-off"), t("teacher.lost")),
    state.server?.erasing && banner("erasing", "", glyph("hourglass"), t("teacher.notice.erasing")),
    room.notices.map((notice) => serverNotice(room, notice)),
    tasksLeftPaused(room) &&
      banner("paused", "", glyph("pause"), t("teacher.notice.tasks_paused"), resumeButton()),
    wayToTheChildren(room),
    seatRequests(room),
  );
}

const resumeButton = () => button(t("teacher.resume"), () => command("resume"), { icon: "play" });

/** After a pause for all, one table was set going. The dealer's button then says Pause. */
const tasksLeftPaused = (/** @type {Room} */ { paused, routine, tables }) =>
  paused && !routine && tables.some(({ view }) => view.phase === "playing");

/**
 * @param {Room} room
 * @param {Room["notices"][number]} notice
 */
function serverNotice(room, { kind, detail }) {
  const resume = resumeButton();
  // The routine's bar says the same, and has its own Resume.
  if (kind === "slept")
    return !room.routine && banner(kind, "", glyph("sleep"), t("teacher.notice.slept"), resume);
  const grave = DISK_TROUBLE.includes(kind);
  if (!grave && !DISMISSIBLE.includes(kind)) return null;
  // With no network there is no new address yet, and the page already says so.
  if (kind === "address_changed" && !state.server?.reachable) return null;
  const paused = room.tables.some((table) => table.view.phase === "paused");
  return banner(
    `${kind} ${detail}`,
    grave ? "grave" : "",
    glyph("warning"),
    t(`teacher.notice.${kind}`, {
      detail: isolate(`${detail}`),
      folder: state.server?.data_folder ?? t("teacher.data_folder"),
    }),
    grave && paused && resume,
    kind === "address_changed" && button(t("teacher.release_all"), releaseOfflineSeats),
    !grave && button(t("teacher.dismiss"), () => change("DELETE", "/notices"), { kind: "quiet" }),
  );
}

export async function releaseOfflineSeats() {
  if (await change("POST", "/release", {})) tell(t("teacher.released_all"));
}
