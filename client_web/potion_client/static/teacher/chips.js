// A player in a list: picture, name, how things stand, and the way to their dialog.

import { avatar, inRound, nameOf, seatOf } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openChild } from "./child.js";
import { playerOf, update } from "./state.js";
import { sign } from "./widgets.js";

/** @typedef {import("./state.js").Room} Room */
/** @typedef {import("./state.js").Player} Player */

/** @type {Record<string, string>} */
const LINK_ICONS = { good: "wifi", slow: "wifi-slow", gone: "wifi-off" };

export const linkSign = (/** @type {Player} */ { link }) =>
  sign(LINK_ICONS[link], t(`teacher.link.${link}`), `link-${link}`);

/** What the art needs to name one person of the class. */
export const personOf = (/** @type {Player} */ { name, picture, teacher }) => ({
  name: name || (teacher ? t("teacher.seat.you") : ""),
  picture,
});

/**
 * Everyone at a table. In play the order never changes, so that a name stays under the pointer.
 * @param {Room} room
 * @param {import("./state.js").Table} table
 */
export function chips(room, { table, view }) {
  const seated = room.players.filter((player) => player.table === table && !player.removed);
  const sharing = new Set(seated.map((player) => player.partner));
  // After a round its view still lists those who played it, wherever they sit now.
  const ids = inRound(view)
    ? view.players.map((seat) => seat.id)
    : [
        ...seated.filter((player) => !sharing.has(player.id) || seatOf(view, player.id)),
        ...view.players.filter((seat) => seat.bot),
      ].map(({ id }) => id);
  const rank = (/** @type {number} */ id) => seatOf(view, id)?.rank ?? ids.length + 1;
  if (view.phase === "over") ids.sort((a, b) => rank(a) - rank(b));
  return h(
    "ul",
    { class: "chips" },
    ids.map((id) => chip(room, view, id)),
  );
}

/**
 * @param {Room} room
 * @param {import("./state.js").View} view
 * @param {number} id
 */
function chip(room, view, id) {
  const player = playerOf(room, id);
  const seat = seatOf(view, id);
  const partner = playerOf(room, player?.partner ?? null);
  const who = player ? { ...personOf(player), partner: partner && personOf(partner) } : seat;
  if (!who) return null;
  const playing = inRound(view);
  const acting = playing && (view.turn === id || view.floor === id);
  const muted = playing && seat?.muted;
  const won = view.phase === "over" && seat?.rank === 1 && seat.score > 0;
  const content = [
    avatar(who.picture),
    nameOf(who),
    acting && sign("hand", t(view.turn === id ? "teacher.chip.turn" : "teacher.chip.floor")),
    muted && sign("mute", t("teacher.chip.muted"), "muted"),
    won && sign("trophy", t("teacher.chip.first"), "first"),
    player && linkSign(player),
    seat &&
      view.phase !== "lobby" &&
      h(
        "span",
        { class: "score", role: "img", "aria-label": t("common.points", { count: seat.score }) },
        seat.score,
      ),
  ];
  const props = {
    class: ["chip", muted && "is-muted", acting && "is-acting", player?.link === "gone" && "is-gone"]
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
