// The children whom the teacher should go to, gathered by what is the matter.

import { avatar, glyph, nameOf } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openChild } from "./child.js";
import { personOf } from "./person.js";
import { childrenOf } from "./state.js";
import { reasonsToHelp } from "./warm-up.js";
import { hint } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

/** @type {ReturnType<typeof reasonsToHelp>} a child is listed under the first of these that holds; their dialog has them all */
const REASONS = ["no_tablet", "offline", "stuck", "muted_often", "idle_at_task", "idle"];

/** The strip is always there, so that nothing shifts when a child turns up in it. */
export function needsHelp(/** @type {Room} */ room) {
  const children = childrenOf(room).sort((a, b) => (a.table ?? 0) - (b.table ?? 0));
  const groups = REASONS.flatMap((reason) => {
    const needy = children.filter(
      (child) => REASONS.find((each) => reasonsToHelp(child).includes(each)) === reason,
    );
    if (!needy.length) return [];
    return h(
      "div",
      { key: reason, class: "needy", "data-reason": reason },
      h("h3", {}, `${t(`teacher.needs.${reason}`)}:`),
      needy.map((child) => chip(room, child)),
    );
  });
  return h(
    "section",
    { class: "needs-help" },
    h("h2", {}, glyph("heart"), t("teacher.needs_help")),
    groups.length ? groups : hint(t("teacher.nobody_needs_help")),
    room.tables.length > 1 &&
      h(
        "p",
        { class: "class-total" },
        t("teacher.status.class_brewed", { brewed: room.brewed, total: room.potions_total }),
      ),
  );
}

/**
 * @param {Room} room
 * @param {Player} child
 */
function chip(room, child) {
  const person = personOf(child);
  return h(
    "button",
    {
      key: child.id,
      type: "button",
      class: "chip is-needy",
      title: playerLabel(person),
      onclick: () => openChild(child.id),
    },
    avatar(child.picture),
    nameOf(person),
    room.tables.length > 1 && h("small", {}, t("teacher.table.name", { table: child.table ?? "" })),
  );
}
