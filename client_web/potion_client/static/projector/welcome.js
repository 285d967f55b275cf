// Before a round: which class this is, how to join it, and who has.

import { avatar, glyph, nameOf } from "../shared/board.js";
import { qrCode, typedWay } from "../shared/join-code.js";
import { cauldron } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";

/** @typedef {import("../shared/messages.js").ProjectorView} Room */

// Up to this many the QR code keeps its size and its place, since tablets are being aimed at it.
const MOST_BESIDE_A_LARGE_CODE = 33;
const LONGEST_IN_LARGE_TYPE = 16;

/**
 * @param {Room} room
 * @param {boolean} reachable
 */
export function welcome(room, reachable) {
  const children = room.tables
    .flatMap((view) => view.players)
    .filter((seat) => !seat.bot)
    .sort((a, b) => a.id - b.id)
    .flatMap(({ id, name, picture, partner }) => [
      { key: `${id}`, name, picture },
      ...(partner ? [{ key: `${id} partner`, ...partner }] : []),
    ]);
  const closed = room.locked ? t("projector.locked") : !reachable && t("teacher.unreachable.title");
  return h(
    "main",
    { key: "welcome", class: children.length > MOST_BESIDE_A_LARGE_CODE ? "welcome packed" : "welcome" },
    closed ? h("p", { class: "closed" }, glyph(room.locked ? "lock" : "wifi-off"), closed) : typedWay(room),
    h(
      "div",
      { class: "this-class" },
      h(
        "h1",
        { class: room.name.length > LONGEST_IN_LARGE_TYPE && "long" },
        h("bdi", {}, room.name || t("teacher.brand")),
      ),
      !closed && qrCode(room),
    ),
    children.length ? crowd(children) : built("cauldron", () => cauldron(0.8)),
  );
}

/** @param {{key: string, name: string, picture: string}[]} children */
function crowd(children) {
  // The box holds about four times as many rows of names as columns.
  const columns = Math.max(2, Math.ceil(Math.sqrt(children.length / 3.7)));
  const rows = Math.ceil(children.length / columns);
  return h(
    "ul",
    { class: "crowd", "aria-label": t("projector.joined"), "--columns": columns, "--rows": rows },
    children.map((child) => h("li", { key: child.key }, avatar(child.picture), nameOf(child))),
  );
}
