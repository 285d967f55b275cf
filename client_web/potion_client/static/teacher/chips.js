// A player in a list: picture, name, how things stand, and the way to their dialog.

import { avatar, nameOf } from "../shared/board.js";
import { inRound } from "../shared/games.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openChild } from "./child.js";
import { levelName } from "./levels.js";
import { linkSign, personOf } from "./person.js";
import { playerOf, update } from "./state.js";
import { hasTasks, tasksDone, troubleSign } from "./warm-up.js";
import { hint, sign } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

/**
 * Everyone at a table. In play the order never changes, so that a name stays under the pointer.
 * @param {Room} room
 * @param {import("../shared/messages.js").RoomTable} table
 */
export function chips(room, { view }) {
  const seats = view.phase === "over" ? [...view.players].sort((a, b) => a.rank - b.rank) : view.players;
  if (!seats.length) return hint(t("teacher.table.empty"));
  return h(
    "ul",
    { class: "chips" },
    seats.map((seat) => chip(room, view, seat)),
  );
}

/**
 * @param {Room} room
 * @param {import("../shared/messages.js").TableView} view
 * @param {import("../shared/messages.js").TablePlayer} seat
 */
function chip(room, view, seat) {
  const { id } = seat;
  const player = playerOf(room, id);
  const who = { ...seat, ...(player && personOf(player)) };
  const playing = inRound(view);
  const acting = playing && (view.turn === id || view.floor === id);
  const muted = playing && seat.muted;
  const won = view.phase === "over" && seat.rank === 1 && seat.score > 0;
  const corking = playing && seat.corks > 0 && player?.link !== "gone";
  const trouble = player && troubleSign(player);
  // The count takes the place of a good link's sign, which says less. A score would be mistaken for it.
  const atTasks = view.phase === "lobby" && hasTasks(room) && player?.link === "good" && !player.teacher;
  const content = [
    avatar(who.picture),
    nameOf(who),
    player?.pinned && sign("lock", t("teacher.chip.pinned", { step: levelName(player.step) }), "pinned"),
    acting && sign("hand", t(view.turn === id ? "teacher.chip.turn" : "teacher.chip.floor"), "passing"),
    muted && sign("mute", t("teacher.chip.muted"), "muted passing"),
    won && sign("trophy", t("teacher.chip.first"), "first passing"),
    corking &&
      !muted &&
      !trouble &&
      sign("pencil", t("teacher.chip.corks", { count: seat.corks }), "corks passing"),
    trouble,
    player && (atTasks ? tasksDone(player) : linkSign(player)),
    view.phase !== "lobby" &&
      h(
        "span",
        { class: "score", role: "img", "aria-label": t("common.points", { count: seat.score }) },
        seat.score,
      ),
  ];
  const props = {
    class: [
      "chip",
      muted && "is-muted",
      trouble && "is-needy",
      corking && "is-corking",
      acting && "is-acting",
      player?.link === "gone" && "is-gone",
    ]
      .filter(Boolean)
      .join(" "),
    title: playerLabel(who),
  };
  if (!player) return h("li", { key: id }, h("div", props, content));
  const dragging = {
    draggable: "true",
    ondragstart: (/** @type {DragEvent} */ event) => {
      // Safari starts no drag that carries nothing.
      event.dataTransfer?.setData("text/plain", playerLabel(who));
      update({ dragged: id });
    },
    ondragend: () => update({ dragged: null }),
  };
  return h(
    "li",
    { key: id, ...(playing ? {} : dragging) },
    h("button", { ...props, type: "button", onclick: () => openChild(id) }, content),
  );
}
