// The teacher's own seat: the child's page in a frame, beside the dealer's controls.

import { h } from "../shared/redraw.js";
import { tabStore } from "../shared/store.js";
import { t } from "../shared/text.js";
import { attempt, changePlayer, onThisOrigin, request } from "./room.js";
import { useSpaceBar } from "./space-bar.js";
import { redraw } from "./state.js";
import { button } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {{code: string, url: string}} Held */

const STORAGE_KEY = "teacher-seat";

/** @type {Held | null} kept for the tab, so that a reload stays in the seat */
let held = tabStore.get(STORAGE_KEY);

/** @param {Held | null} seat */
function hold(seat) {
  held = seat;
  redraw();
  tabStore.set(STORAGE_KEY, seat);
}

const teacherOf = (/** @type {Room} */ room) =>
  room.players.find((player) => player.teacher && !player.removed && player.table !== null);

export const isSeated = (/** @type {Room} */ room) => held?.code === room.code && Boolean(teacherOf(room));

/** @param {Room} room */
export function seatButtons(room) {
  const teacher = teacherOf(room);
  const take = () =>
    attempt(async () => {
      const { url } = await request("POST", "/teacher-seat", {});
      hold({ code: room.code, url: onThisOrigin(url) });
    });
  const leave = async () => teacher && (await changePlayer(teacher.id, { removed: true })) && hold(null);
  return isSeated(room)
    ? button(t("teacher.seat.leave"), leave, { icon: "hand" })
    : button(t("teacher.seat.take"), take, { icon: "hand" });
}

/**
 * It stays on the page between rounds, out of sight, so that the seat stays connected.
 * @param {Room} room
 * @param {boolean} playing
 */
export function seatFrame(room, playing) {
  if (!held || !isSeated(room)) return null;
  return h("iframe", {
    key: held.url,
    class: playing ? "seat" : "seat resting",
    src: held.url,
    title: t("teacher.seat.frame"),
    onload: (/** @type {{target: HTMLIFrameElement}} */ { target }) =>
      target.contentDocument && useSpaceBar(/** @type {Window} */ (target.contentWindow)),
  });
}
