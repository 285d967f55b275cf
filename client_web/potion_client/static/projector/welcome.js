// Before a round: which class this is, how to join it, who has, and the cauldron that their warm-up fills.

import { avatar, glyph, nameOf } from "../shared/board.js";
import { qrCode, typedWay } from "../shared/join-code.js";
import { cauldron } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { childrenAt } from "./children.js";
import { stageTrack } from "./routine.js";
import { vat } from "./vat.js";

/** @typedef {import("../shared/messages.js").ProjectorView} Room */

// Up to this many the QR code keeps its size and its place, since tablets are being aimed at it.
const MOST_BESIDE_A_LARGE_CODE = 33;
const MOST_IN_ONE_COLUMN = 6;
const LONGEST_IN_LARGE_TYPE = 16;

/**
 * @param {Room} room
 * @param {boolean} reachable
 */
export function welcome(room, reachable) {
  const children = childrenAt(room);
  const closed = room.locked ? t("projector.locked") : !reachable && t("projector.unreachable");
  const packed = children.length > MOST_BESIDE_A_LARGE_CODE;
  const kinds = ["welcome", packed && "packed", room.warm_up && "warming"];
  return h(
    "main",
    { key: "welcome", class: kinds.filter(Boolean).join(" ") },
    closed ? h("p", { class: "closed" }, glyph(room.locked ? "lock" : "wifi-off"), closed) : typedWay(room),
    h(
      "div",
      { class: "this-class" },
      h(
        "h1",
        { class: room.name.length > LONGEST_IN_LARGE_TYPE && "long" },
        h("bdi", {}, room.name || t("projector.brand")),
      ),
      !closed && qrCode(room),
    ),
    children.length > 0 && crowd(children, columnsFor(children.length, room.warm_up)),
    room.warm_up
      ? h("div", { class: "warm-up" }, stageTrack(room), vat(room))
      : !children.length && built("cauldron", () => cauldron(0.8)),
  );
}

/**
 * @param {number} names
 * @param {boolean} besideCauldron
 */
function columnsFor(names, besideCauldron) {
  if (names <= MOST_IN_ONE_COLUMN) return 1;
  if (besideCauldron) return names > MOST_BESIDE_A_LARGE_CODE ? 3 : 2;
  // The whole box holds about four times as many rows of names as columns.
  return Math.ceil(Math.sqrt(names / 3.7));
}

/**
 * @param {ReturnType<typeof childrenAt>} children
 * @param {number} columns
 */
function crowd(children, columns) {
  const rows = Math.ceil(children.length / columns);
  return h(
    "ul",
    {
      class: columns > 1 ? "crowd" : "crowd few",
      "aria-label": t("projector.joined"),
      "--columns": columns,
      "--rows": rows,
    },
    children.map((child) => h("li", { key: child.key }, avatar(child.picture, child.wears), nameOf(child))),
  );
}
