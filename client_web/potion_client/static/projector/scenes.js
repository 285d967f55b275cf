// What the projector shows: the welcome, one table large, the cauldron that all tables fill together, or the finale.

import { avatar, board, clockOf, glyph, nameOf, seatOf, secondsLeft } from "../shared/board.js";
import { inRound } from "../shared/games.js";
import { addressOf, leftToRight, qrCode, typedWay } from "../shared/join-code.js";
import { cauldron } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { bottle, brewList, kindOf, latestBrews, potionCount } from "./brews.js";
import { finale, stageTrack } from "./routine.js";
import { vat } from "./vat.js";
import { welcome } from "./welcome.js";

/** @typedef {import("../shared/messages.js").WallTable} View */
/** @typedef {import("../shared/messages.js").ProjectorView} Room */
/**
 * @typedef {object} Shown the whole class, or the one `table` of several that was asked for
 * @property {Room} room
 * @property {View[]} views
 * @property {number} [table]
 * @property {number} brewed
 * @property {number} total
 * @property {boolean} canJoin
 */

/**
 * @param {Room} room
 * @param {number} wantedTable 0 for the whole class
 * @param {boolean} reachable
 */
export function scene(room, wantedTable, reachable) {
  if (room.routine?.stage === "finale") return finale(room);
  const used = room.tables.filter((view) => view.players.some((seat) => !seat.bot));
  const only = used.length > 1 ? used.find((view) => view.table === wantedTable) : undefined;
  const views = only ? [only] : used;
  if (views.every((view) => view.phase === "lobby")) return welcome(room, reachable);
  const { brewed, potions_total } = only ? { ...only, brewed: only.won.length } : room;
  const shown = {
    room,
    views,
    table: only?.table,
    brewed,
    total: potions_total,
    canJoin: reachable && !room.locked,
  };
  return views.length === 1 && inRound(views[0]) ? oneTable(shown) : together(shown);
}

/**
 * The clock that most children are playing against. A table that is or was paused has its own.
 * @param {View[]} open
 */
function commonClock(open) {
  const timed = open
    .filter((view) => view.time_left_ms != null)
    .map((view) => ({ view, left: secondsLeft(view, view.time_left_ms ?? 0) }))
    .sort((a, b) => a.left - b.left);
  const running = timed.filter(({ view }) => view.phase === "playing");
  const counted = open.some((view) => view.phase === "playing") ? running : timed;
  return counted.length > 0 && clockOf(counted[Math.floor((counted.length - 1) / 2)].view);
}

/**
 * @param {Shown} shown
 * @param {string} title
 */
function heading({ room, views, canJoin }, title) {
  const open = views.filter(inRound);
  const paused = open.length > 0 && open.every((view) => view.phase === "paused");
  const clock = commonClock(open);
  // With a plain space, a mirrored page would swap the halves.
  const code = room.code.replace(/^.../, "$&\u00a0");
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      { class: "titles" },
      room.name && h("bdi", { class: "name class-name" }, room.name),
      h("h1", { "--letters": open.length > 0 ? title.length : 1 }, title),
    ),
    stageTrack(room),
    paused && h("p", { class: "pill" }, glyph("pause"), t("projector.table_paused")),
    clock && h("p", { class: "pill" }, glyph("hourglass"), clock),
    canJoin &&
      open.length > 0 && [
        h(
          "p",
          { class: "late", translate: "no", "--letters": addressOf(room).length },
          leftToRight(addressOf(room)),
          h("strong", {}, t("projector.code", { code })),
        ),
        qrCode(room),
      ],
  );
}

/** @param {Shown} shown */
function pot({ brewed, total, table }) {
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
    h("p", {}, potionCount(brewed)),
  );
}

/** The wall has one cauldron at a time. An ordinary round fills its own with potions. */
const showsTheVat = (/** @type {Shown} */ { room, views, table }) =>
  room.warm_up && !table && (room.routine !== null || !views.some(inRound));

/** @param {Shown} shown */
function oneTable(shown) {
  const [view] = shown.views;
  const title = shown.table ? t("projector.table", { table: shown.table }) : t("projector.brand");
  const actor = seatOf(view, view.floor ?? view.turn);
  const { call } = view;
  const doing = call
    ? t("projector.calls", { number: call.number, left: secondsLeft(view, call.left_ms) })
    : t("projector.turn");
  const roomForBrews = 3 - (actor ? 1 : 0) - (showsTheVat(shown) ? 1 : 0);
  return h(
    "main",
    { key: "table", class: "one-table" },
    heading(shown, title),
    board(view),
    h(
      "div",
      { class: "beside" },
      showsTheVat(shown) ? vat(shown.room) : pot(shown),
      actor &&
        h(
          "div",
          { key: actor.id, class: "actor" },
          avatar(actor.picture, actor.wears),
          h("div", {}, h("strong", { "--letters": doing.length }, doing), nameOf(actor)),
        ),
      brewList(latestBrews(roomForBrews, view.table)),
    ),
  );
}

/** @param {Shown} shown */
function together(shown) {
  const { room, views, table, brewed, canJoin } = shown;
  const over = !views.some(inRound);
  // Beside a name, an easier table's sum would tell the class who is behind. The last round may have had one.
  const withSums = !over && !room.levels_differ;
  const title = t(
    !over || room.routine ? "projector.together" : brewed ? "projector.well_done" : "projector.over",
  );
  return h(
    "main",
    { key: "together", class: over ? "together over" : "together" },
    heading(shown, title),
    h(
      "div",
      {},
      shelves(views.flatMap((view) => view.won)),
      showsTheVat(shown) && brewed > 0 && h("p", { class: "raced" }, potionCount(brewed)),
    ),
    showsTheVat(shown) ? vat(room) : pot(shown),
    over && canJoin
      ? h("div", { class: "next-round" }, qrCode(room), typedWay(room))
      : brewList(latestBrews(5, table), withSums),
  );
}

/** The potions by number, not by brewer, so that nobody's share shows. */
function shelves(/** @type {import("../shared/messages.js").WonPotion[]} */ potions) {
  const sorted = [...potions].sort((a, b) => a.number - b.number || kindOf(a).localeCompare(kindOf(b)));
  const across = Math.max(4, Math.ceil(Math.sqrt(sorted.length * 0.85)));
  const seen = new Map();
  const bottles = sorted.map((potion) => {
    const kind = kindOf(potion);
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return h("div", { key: `${kind} ${seen.get(kind)}` }, bottle(potion));
  });
  return h("div", { class: "shelves", "aria-hidden": "true", "--across": across }, bottles);
}
