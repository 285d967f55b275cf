// What the teacher must know now, each with what to do about it.

import { avatar, glyph, isolate } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { change, command, tell } from "./room.js";
import { playerOf, state } from "./state.js";
import { button } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("./state.js").Content} Content */

const DISK_TROUBLE = ["disk_full", "disk_read_only", "disk_error"];
const DISMISSIBLE = ["address_changed", "old_browser", "table_failed"];

/** @param {Room} room */
export function notices(room) {
  return h(
    "div",
    { class: "notices", "aria-live": "polite" },
    state.link === "lost" && banner("lost", "grave", glyph("wifi-off"), t("teacher.lost")),
    room.notices.map((notice) => serverNotice(room, notice)),
    room.requests.map((request) => seatRequest(room, request)),
  );
}

/**
 * @param {string} key
 * @param {string} kind
 * @param {Content} art
 * @param {string} text
 * @param {...Content} actions
 */
const banner = (key, kind, art, text, ...actions) =>
  h("div", { key, class: `notice ${kind}` }, art, h("p", {}, text), ...actions);

/**
 * @param {Room} room
 * @param {Room["notices"][number]} notice
 */
function serverNotice(room, { kind, detail }) {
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
    grave && paused && button(t("teacher.resume"), () => command("resume"), { icon: "play" }),
    kind === "address_changed" && button(t("teacher.release_all"), releaseOfflineSeats),
    !grave && button(t("teacher.dismiss"), () => change("DELETE", "/notices"), { kind: "quiet" }),
  );
}

export async function releaseOfflineSeats() {
  if (await change("POST", "/release", {})) tell(t("teacher.released_all"));
}

/**
 * @param {Room} room
 * @param {Room["requests"][number]} request
 */
function seatRequest(room, { id, player: playerId }) {
  const player = playerOf(room, playerId);
  if (!player) return null;
  const answer = (/** @type {boolean} */ approve) => () => change("POST", `/requests/${id}`, { approve });
  const name = isolate(playerLabel({ name: player.name, picture: player.picture }));
  return banner(
    `request ${id}`,
    "request",
    avatar(player.picture),
    t(player.connected ? "teacher.request.in_use" : "teacher.request.offline", { name }),
    button(t("teacher.request.approve"), answer(true), { icon: "check", kind: "primary" }),
    button(t("teacher.request.deny"), answer(false), { icon: "cross" }),
  );
}
