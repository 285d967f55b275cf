// Everyone in the class, here today or not.

import { avatar, nameOf } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { bringBack, openChild } from "./child.js";
import { openDialog } from "./dialogs.js";
import { releaseOfflineSeats } from "./notices.js";
import { linkSign, personOf } from "./person.js";
import { roomPath } from "./room.js";
import { openRoster } from "./roster.js";
import { isOwnTeacher } from "./stand-in.js";
import { childrenOf, hasHadATurn, isHere } from "./state.js";
import { button, hint, iconButton, link, row, section } from "./widgets.js";

/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

export const openChildren = () =>
  openDialog((room) => {
    const children = childrenOf(room);
    const removed = room.players.filter((player) => player.removed && !player.teacher);
    const here = children.filter((child) => isHere(room, child) || hasHadATurn(room, child));
    const absent = children.filter((child) => !here.includes(child));
    const pictures = roomPath(`/pictures.html?language=${language()}`);
    return {
      title: t("teacher.children.title"),
      wide: true,
      body: [
        row(
          isOwnTeacher() && button(t("teacher.roster.title"), openRoster, { icon: "person-plus" }),
          children.length > 0 &&
            link(t("teacher.children.print"), pictures, { icon: "print", target: "_blank" }),
          here.some((child) => child.claimed && !child.connected) &&
            button(t("teacher.release_all"), releaseOfflineSeats, { icon: "tablet" }),
        ),
        !children.length && hint(t("teacher.children.none")),
        group(t("teacher.children.here"), here),
        group(t("teacher.children.absent"), absent),
        group(t("teacher.children.removed"), removed),
      ],
    };
  });

/**
 * @param {string} title
 * @param {Player[]} children
 */
function group(title, children) {
  if (!children.length) return null;
  const label = (/** @type {Player} */ child) => playerLabel(personOf(child));
  const sorted = [...children].sort((a, b) => label(a).localeCompare(label(b), language()));
  const items = sorted.map((child) =>
    h(
      "li",
      { key: child.id },
      h(
        "button",
        { type: "button", class: "chip", title: label(child), onclick: () => openChild(child.id) },
        avatar(child.picture),
        nameOf(personOf(child)),
        child.table !== null && !child.removed && linkSign(child),
      ),
      child.removed &&
        iconButton("undo", `${t("teacher.child.bring_back")}: ${label(child)}`, () => bringBack(child)),
    ),
  );
  return section(`${title} (${children.length})`, h("ul", { class: "chips" }, items));
}
