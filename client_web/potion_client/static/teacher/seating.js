// Who has joined and where they sit; after a round, their scores and what to do next.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { moveChild, newTableNumber } from "./child.js";
import { openChildren } from "./children.js";
import { chips } from "./chips.js";
import { awayTables, isSetApart, listed, reseat } from "./class-settings.js";
import { named } from "./person.js";
import { openRaces } from "./races.js";
import { practise } from "./room.js";
import { openRoster } from "./roster.js";
import { finishedByChoice } from "./routine-rounds.js";
import { isOwnTeacher } from "./stand-in.js";
import { childrenOf, hasHadATurn, isHere, playerOf, state, update } from "./state.js";
import { ownSettings, tableSettingsButton } from "./table-settings.js";
import { warmUpStrip } from "./warm-up.js";
import { button, hint, link, row, sign } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

const FEW_CHILDREN = 8;

/** @param {import("../shared/messages.js").RoomPlayer[]} children */
function turnsHad(children) {
  const names = children.map((child) => `${named(child).name} (${child.done})`).join(", ");
  return names && h("p", { class: "turns-had" }, t("teacher.seating.had_turn", { names }));
}

/** @param {Room} room */
export function seating(room) {
  const children = childrenOf(room);
  const here = children.filter((child) => isHere(room, child)).length;
  const gone = children.filter((child) => hasHadATurn(room, child));
  const absent = children.length - here - gone.length;
  const finished = room.tables.filter((table) => table.view.phase === "over");
  const empty = !room.players.some((player) => player.table !== null && !player.removed);
  const several = room.tables.length > 1;
  // The routine seats the class itself, and any other round would take its place.
  const reseatable = several && !room.routine;
  const away = awayTables(room);
  const layout = several ? "several" : here <= FEW_CHILDREN ? "few" : "";
  return h(
    "section",
    { class: "panel seating" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { "aria-live": "polite" }, t("teacher.seating.joined", { count: here })),
      row(
        absent > 0 && button(t("teacher.seating.absent", { count: absent }), openChildren, { kind: "quiet" }),
        reseatable &&
          button(t("teacher.seating.shuffle"), () => reseat(room, "shuffle"), { icon: "shuffle" }),
        reseatable &&
          button(t("teacher.seating.alike"), () => reseat(room, "alike"), {
            icon: "equals",
            title: t("teacher.seating.alike_hint"),
          }),
      ),
    ),
    finished.length > 0 && !room.routine && afterRound(room, finished),
    warmUpStrip(room),
    turnsHad(gone),
    empty
      ? nobodyYet(children.length > 0)
      : h(
          "div",
          { class: `seating-tables ${layout} ${finished.length ? "scored" : ""}` },
          room.tables.map((table) => tableCard(room, table)),
          state.dragged !== null &&
            h(
              "div",
              { class: "seating-table new", ...dropAt(room, newTableNumber(room)) },
              t("teacher.child.new_table"),
            ),
        ),
    away.length > 0 && hint([glyph("pin"), " ", t("teacher.seating.away", listed(away))]),
    room.tables.some((table) => table.arranged)
      ? hint([glyph("pin"), " ", t("teacher.seating.arranged_hint")])
      : here > 1 && isOwnTeacher() && hint(t("teacher.seating.hint")),
  );
}

/**
 * @param {Room} room
 * @param {import("../shared/messages.js").RoomTable[]} finished
 */
function afterRound(room, finished) {
  const reasons = [...new Set(finishedByChoice(room).map((table) => table.view.ended))];
  return h(
    "div",
    { class: "after-round" },
    h(
      "p",
      { role: "status" },
      h("strong", {}, t("teacher.after.brewed", { count: room.brewed })),
      reasons.length === 1 && ` ${t(`teacher.ended.${reasons[0]}`)}`,
    ),
    row(
      isOwnTeacher() && link(t("teacher.after.report"), `/teacher/report/${room.code}`, { icon: "chart" }),
      isOwnTeacher() && button(t("teacher.after.practise"), () => practise(), { icon: "star" }),
      finished.some((table) => table.view.races.length) &&
        button(t("teacher.races.title"), openRaces, { icon: "lightning" }),
    ),
  );
}

const nobodyYet = (/** @type {boolean} */ hasList) =>
  h(
    "div",
    { class: "nobody stack" },
    glyph("tablet"),
    h("p", {}, t(hasList ? "teacher.seating.nobody_listed" : "teacher.seating.nobody")),
    !hasList && isOwnTeacher() && button(t("teacher.roster.title"), openRoster, { icon: "person-plus" }),
  );

/**
 * @param {Room} room
 * @param {import("../shared/messages.js").RoomTable} table
 */
function tableCard(room, table) {
  const titled = room.tables.length > 1 || isSetApart(table);
  return h(
    "div",
    { key: table.table, class: "seating-table", "data-table": table.table, ...dropAt(room, table.table) },
    titled &&
      h(
        "div",
        { class: "row spread" },
        h(
          "h3",
          {},
          t("teacher.table.name", { table: table.table }),
          table.arranged && sign("pin", t("teacher.seating.arranged")),
        ),
        tableSettingsButton(room, table),
      ),
    ownSettings(room, table),
    chips(room, table),
  );
}

/**
 * @param {Room} room
 * @param {number} table
 */
function dropAt(room, table) {
  const child = playerOf(room, state.dragged);
  const ondrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    const dropped = playerOf(room, state.dragged);
    if (dropped && dropped.table !== table) moveChild(dropped, table);
    update({ dragged: null });
  };
  const accept = (/** @type {DragEvent} */ event) => {
    if (state.dragged !== null) event.preventDefault();
  };
  return { ondrop, ondragenter: accept, ondragover: accept, "data-target": child && child.table !== table };
}
