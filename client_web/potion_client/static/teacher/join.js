// How tablets get in.

import { glyph } from "../shared/board.js";
import { qrCode, typedWay } from "../shared/join-code.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { adapterMenu, openHelp, unreachable } from "./help.js";
import { change } from "./room.js";
import { button, toggle } from "./widgets.js";

/**
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {import("../shared/messages.js").ServerInfo} server
 */
export function joinCard(room, server) {
  const lock = (/** @type {boolean} */ locked) =>
    change("PATCH", "", { locked }, (shown) => (shown.locked = locked));
  return h(
    "div",
    { class: "join-card" },
    server.reachable ? qrCode(room) : unreachable(),
    h(
      "div",
      { class: "stack" },
      server.reachable && typedWay(room),
      adapterMenu(server),
      toggle(t("teacher.join.lock"), room.locked, lock),
      room.locked && h("p", { class: "locked" }, glyph("lock"), t("teacher.join.locked")),
      button(t("teacher.help.title"), openHelp, { icon: "question", kind: "quiet" }),
    ),
  );
}

const openJoin = () =>
  openDialog((room, server) => ({ title: t("teacher.join.title"), body: joinCard(room, server) }));

/** For a child who comes in mid-round. */
export const codeButton = (/** @type {import("../shared/messages.js").TeacherView} */ room) =>
  button(t("teacher.join.show", { code: room.code }), openJoin, {
    icon: room.locked ? "lock" : "person-plus",
    kind: "quiet",
  });
