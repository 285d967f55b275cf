// What the projector shows: how to join, one table large, or the cauldron that all tables fill together.

import { avatar, board, clockOf, glyph, inRound, nameOf, seatOf, secondsLeft } from "../shared/board.js";
import { addressOf, qrCode, typedWay } from "../shared/join-code.js";
import { cauldron } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { bottle, brewList, latestBrews } from "./brews.js";

/** @typedef {import("../shared/messages.js").WallView} View */
/** @typedef {import("../shared/redraw.js").Content} Content */
/** @typedef {import("../shared/messages.js").ProjectorView} Room */

/**
 * @param {Room} room
 * @param {number} wantedTable 0 for the whole class
 * @param {boolean} reachable
 */
export function scene(room, wantedTable, reachable) {
  const wanted = room.tables.find((view) => view.table === wantedTable);
  const views = wanted ? [wanted] : room.tables;
  const canJoin = reachable && !room.locked;
  if (views.every((view) => view.phase === "lobby")) return welcome(room, reachable);
  if (views.length === 1 && inRound(views[0])) return oneTable(room, views[0], canJoin);
  return together(room, wanted, canJoin);
}

/**
 * @param {Room} room
 * @param {boolean} reachable
 */
function welcome(room, reachable) {
  const seats = room.tables.flatMap((view) => view.players);
  const closed = room.locked ? t("projector.locked") : !reachable && t("teacher.unreachable.title");
  return h(
    "main",
    { key: "welcome", class: "welcome" },
    h("h1", {}, t("teacher.brand")),
    closed
      ? h("p", { class: "closed" }, glyph(room.locked ? "lock" : "wifi-off"), closed)
      : h("div", { class: "ways" }, qrCode(room), typedWay(room)),
    h(
      "ul",
      { class: seats.length > 24 ? "crowd dense" : "crowd", "aria-label": t("projector.joined") },
      seats.map((seat) => h("li", { key: seat.id }, avatar(seat.picture), nameOf(seat))),
    ),
  );
}

/**
 * @param {Room} room
 * @param {boolean} canJoin
 * @param {Content} title
 * @param {View[]} views
 */
function heading(room, canJoin, title, views) {
  const open = views.filter(inRound);
  const paused = open.length > 0 && open.every((view) => view.phase === "paused");
  const clock = open.length > 0 && clockOf(open[0]);
  return h(
    "div",
    { class: "heading" },
    h("h1", {}, title),
    paused && h("p", { class: "pill" }, glyph("pause"), t("teacher.status.paused")),
    clock && h("p", { class: "pill" }, glyph("hourglass"), clock),
    canJoin &&
      h(
        "p",
        { class: "late" },
        addressOf(room),
        h("strong", {}, t("teacher.join.show", { code: room.code.replace(/^.../, "$& ") })),
      ),
    canJoin && qrCode(room),
  );
}

/**
 * @param {number} brewed
 * @param {number} total
 * @param {number} [table]
 */
function pot(brewed, total, table) {
  const level = total ? brewed / total : 0;
  const falling = latestBrews(3, table).map(({ key, brew }) =>
    h("div", { key, class: "falling" }, bottle(brew.potion)),
  );
  return h(
    "div",
    { class: "pot" },
    h(
      "div",
      { class: "pot-art" },
      built(`level ${level}`, () => cauldron(level)),
      falling,
    ),
    h("p", {}, h("strong", { key: brewed }, brewed), " ", t("projector.potions", { count: brewed })),
  );
}

const wonAt = (/** @type {View} */ view) => view.players.flatMap((seat) => seat.won);

/**
 * @param {Room} room
 * @param {View} view
 * @param {boolean} canJoin
 */
function oneTable(room, view, canJoin) {
  const title = room.tables.length > 1 ? t("teacher.table.name", { table: view.table }) : t("teacher.brand");
  const actor = seatOf(view, view.floor ?? view.turn);
  const { call } = view;
  const doing = call
    ? t("projector.calls", { number: call.number, left: secondsLeft(view, call.left_ms) })
    : t("projector.turn");
  return h(
    "main",
    { key: "table", class: "one-table" },
    heading(room, canJoin, title, [view]),
    board(view),
    h(
      "div",
      { class: "beside" },
      pot(wonAt(view).length, view.potions_total, view.table),
      actor &&
        h(
          "div",
          { key: actor.id, class: "actor" },
          avatar(actor.picture),
          h("div", {}, h("strong", {}, doing), nameOf(actor)),
        ),
      brewList(latestBrews(actor ? 2 : 3, view.table)),
    ),
  );
}

/**
 * @param {Room} room
 * @param {View | undefined} only one table's cauldron, in place of the class's
 * @param {boolean} canJoin
 */
function together(room, only, canJoin) {
  const views = only ? [only] : room.tables;
  const over = !views.some(inRound);
  const [brewed, total] = only ? [wonAt(only).length, only.potions_total] : [room.brewed, room.potions_total];
  const title = t(!over ? "projector.together" : brewed ? "projector.well_done" : "projector.over");
  return h(
    "main",
    { key: "together", class: over ? "together over" : "together" },
    heading(room, canJoin && !over, title, views),
    shelves(views.flatMap(wonAt)),
    pot(brewed, total, only?.table),
    over && canJoin
      ? h("div", { class: "next-round" }, qrCode(room), typedWay(room))
      : brewList(latestBrews(5, only?.table)),
  );
}

/** The potions by number, not by brewer, so that nobody's share shows. */
function shelves(/** @type {import("../shared/messages.js").WonPotion[]} */ potions) {
  const sorted = [...potions].sort(
    (a, b) => a.number - b.number || `${a.colour}`.localeCompare(`${b.colour}`),
  );
  const across = Math.max(4, Math.ceil(Math.sqrt(sorted.length * 0.85)));
  const seen = new Map();
  const bottles = sorted.map((potion) => {
    const kind = `${potion.number} ${potion.colour}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return h("div", { key: `${kind} ${seen.get(kind)}` }, bottle(potion));
  });
  return h("div", { class: "shelves", "aria-hidden": "true", "--across": across }, bottles);
}
