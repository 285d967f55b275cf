// A round in play: one table large, or all of them at a glance.

import { board, clockOf, nameOf, seatOf, secondsLeft } from "../shared/board.js";
import { equationText } from "../shared/equation.js";
import { gameOf, inRound } from "../shared/games.js";
import { isPaused } from "../shared/lesson.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { chips } from "./chips.js";
import { confirmEnd, dealerBar } from "./dealer.js";
import { canDeal, enlargedTable } from "./dealing.js";
import { needsHelp } from "./needs-help.js";
import { personOf } from "./person.js";
import { openRaces, raceLine, raceList } from "./races.js";
import { command } from "./room.js";
import { isSeated } from "./seat.js";
import { playerOf, update } from "./state.js";
import { ownSettings, tableSettingsButton } from "./table-settings.js";
import { hasTasks } from "./warm-up.js";
import { button, hint, iconButton, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomTable} Table */
/** @typedef {import("../shared/messages.js").TableView} View */

/** @param {Room} room */
export function play(room) {
  const large = room.tables.length === 1 ? room.tables[0] : enlargedTable(room);
  return h(
    "div",
    { key: "play", class: isSeated(room) ? "play seated" : "play" },
    !room.routine && dealerBar(room),
    needsHelp(room),
    large ? largeTable(room, large) : allTables(room),
  );
}

/** What a table is waiting for, if anything. */
function statusOf(/** @type {View} */ view) {
  const name = (/** @type {number | null} */ id) => {
    const seat = seatOf(view, id);
    return isolate(seat ? playerLabel(seat) : t("teacher.races.someone"));
  };
  if (view.phase === "lobby") return t("teacher.status.lobby");
  if (view.phase === "over") return t(`teacher.ended.${view.ended}`);
  if (view.phase === "paused") return t("teacher.status.paused");
  if (!view.players.some((seat) => seat.connected && !seat.bot)) return t("teacher.status.deserted");
  if (view.call) {
    const left = secondsLeft(view, view.call.left_ms);
    return t("teacher.status.call", { name: name(view.floor), number: view.call.number, left });
  }
  if (view.turn != null) return t("teacher.status.turn", { name: name(view.turn) });
  if (view.unmute_in_ms != null)
    return t("teacher.status.all_muted", { left: secondsLeft(view, view.unmute_in_ms) });
  if (view.held) return t("teacher.status.held");
  return view.cards_left ? "" : t("teacher.status.all_dealt");
}

/** @param {View} view */
function progressOf(view) {
  if (view.phase === "lobby") return "";
  // Not from the players: a potion stays brewed when its child leaves the table.
  const brewed = view.potions_total - view.potions_left - view.potions.length;
  const progress = t("teacher.status.brewed", { brewed, total: view.potions_total });
  return [progress, inRound(view) && clockOf(view)].filter(Boolean).join(" · ");
}

/**
 * @param {Room} room
 * @param {Table} table
 */
function largeTable(room, table) {
  const { view } = table;
  const several = room.tables.length > 1;
  const brews = view.brews.map((brew) => {
    const player = playerOf(room, brew.player);
    const who = player?.teacher ? personOf(player) : seatOf(view, brew.player);
    return h("li", { key: brew.n }, h("strong", {}, equationText(brew.equation)), who && nameOf(who));
  });
  return h(
    "div",
    {
      key: `large ${table.table}`,
      class: "large-table",
      "data-table": table.table,
      "data-phase": view.phase,
    },
    h(
      "section",
      { class: "panel felt night" },
      h(
        "div",
        { class: "row spread" },
        row(
          several &&
            button(t("teacher.all_tables"), () => update({ enlarged: null }), { icon: "arrow-left" }),
          h("h2", { class: !several && "visually-hidden" }, t("teacher.table.name", { table: table.table })),
          several && tableSettingsButton(room, table),
          h("p", { class: "status" }, statusOf(view)),
        ),
        h(
          "p",
          {},
          progressOf(view),
          inRound(view) && ` · ${t("teacher.status.pile", { count: view.cards_left })}`,
        ),
      ),
      board(view),
    ),
    h(
      "div",
      { class: "panel side stack" },
      h("h2", {}, t("teacher.scores")),
      ownSettings(room, table),
      chips(room, table),
      brews.length > 0 && [
        h("h2", {}, t("teacher.latest")),
        h("ul", { class: "brews" }, brews.reverse().slice(0, 3)),
      ],
      gameOf(view).racing && [h("h2", {}, t("teacher.races.title")), raceList(view)],
    ),
  );
}

/** @param {Room} room */
function allTables(room) {
  const latest = room.tables.flatMap(({ table, view }) =>
    view.races.slice(-1).map((race) => raceLine(view, race, `${t("teacher.table.name", { table })}. `)),
  );
  const count = room.tables.length;
  // The routine seats a class at more tables, and their tiles have no buttons to make room for.
  const kind = room.routine && count > 7 ? "tiles narrow" : count > 8 ? "tiles many" : "tiles";
  return h(
    "div",
    { key: "all", class: kind, "--across": count < 4 ? 2 : count < 6 ? 3 : 4 },
    room.tables.map((table) => tile(room, table)),
    h(
      "section",
      { class: "panel tile races-tile" },
      h("h2", {}, button(t("teacher.races.title"), openRaces, { icon: "lightning", kind: "quiet" })),
      latest.length
        ? h("ul", { class: "races", tabindex: 0, "aria-label": t("teacher.races.title") }, latest)
        : hint(t("teacher.races.none")),
    ),
  );
}

/**
 * @param {Room} room
 * @param {Table} shown
 */
function tileControls(room, shown) {
  const { table, view } = shown;
  const open = inRound(view);
  const [order, icon] = /** @type {["pause" | "resume" | "start", string]} */ (
    view.phase === "playing" ? ["pause", "pause"] : open ? ["resume", "play"] : ["start", "again"]
  );
  const run = iconButton(icon, t(`teacher.table.${order}`, { table }), () => command(order, table));
  // The routine runs the tables, but one can still pause by itself.
  if (room.routine) return order === "resume" && !isPaused(room) && run;
  return [
    iconButton("deal", t("teacher.table.deal", { table }), () => command("deal", table), {
      off: !canDeal(shown),
      repeats: true,
    }),
    run,
    iconButton("stop", t("teacher.table.end", { table }), () => confirmEnd(table), { off: !open }),
  ];
}

/**
 * @param {Room} room
 * @param {Table} shown
 */
function tile(room, shown) {
  const { table, view } = shown;
  const atTasks = t(room.paused ? "teacher.status.paused" : "teacher.status.at_tasks");
  const status = !inRound(view) && hasTasks(room) ? atTasks : statusOf(view);
  return h(
    "section",
    { key: table, class: "panel tile", "data-table": table, "data-phase": view.phase },
    h(
      "div",
      { class: "tile-head" },
      h(
        "h2",
        {},
        button(t("teacher.table.name", { table }), () => update({ enlarged: table }), {
          icon: "eye",
          kind: "quiet",
          title: t("teacher.table.enlarge"),
        }),
      ),
      tileControls(room, shown),
      tableSettingsButton(room, shown),
    ),
    ownSettings(room, shown),
    h(
      "div",
      { class: "felt night" },
      // At this size dots and rods are a blur, and take the room that the numbers need.
      board({ ...view, options: { ...view.options, faces: "numerals" } }),
      h("p", { class: status ? "status" : "progress" }, status || progressOf(view)),
    ),
    chips(room, shown),
  );
}
