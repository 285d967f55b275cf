// The class's own game on this screen, for a whiteboard or a home with no tablets.

import { glyph } from "../shared/board.js";
import { deviceStore, fromTeacherKey, tabStore, ticketsKey } from "../shared/store.js";
import { t } from "../shared/text.js";
import { childrenOf, isPlaying } from "./state.js";
import { banner, button } from "./widgets.js";

/** By this page's own address, which works with no network and through any firewall.
 * @param {import("../shared/messages.js").TeacherView} room */
export const playHereButton = ({ code }) =>
  button(t("teacher.setup.shared"), () => location.assign(`/join/${code}?here=1`), {
    icon: "split",
    title: t("teacher.setup.shared_hint"),
  });

/** In mid-game the start screen, and its button, are gone. @param {import("../shared/messages.js").TeacherView} room */
export function wayToTheChildren(room) {
  const isInGame = isPlaying(room) || Boolean(room.routine);
  const isOn = isInGame && childrenOf(room).some((child) => waitsAtThisScreen(room, child));
  return isOn && banner("here", "", glyph("people"), t("teacher.notice.waiting_here"), playHereButton(room));
}

/**
 * The child's page notes that the class played in this tab, and who sat at it.
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {import("../shared/messages.js").RoomPlayer} child
 */
export function waitsAtThisScreen({ code }, { table, connected, picture }) {
  if (table === null || connected || tabStore.get(fromTeacherKey(code)) !== "leads") return false;
  const tickets = deviceStore.get(ticketsKey(code));
  return Array.isArray(tickets) && tickets.some((ticket) => ticket?.picture === picture);
}
