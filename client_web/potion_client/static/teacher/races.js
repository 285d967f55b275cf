// Who shouted and how far apart, for when children dispute a race.

import { seatOf } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { hint, seconds, section } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TableView} View */

/**
 * @param {View} view
 * @param {import("../shared/messages.js").RecentRace} race
 */
export function raceLine(view, { n, kind, number, winner, rivals }, prefix = "") {
  const name = (/** @type {number} */ id) => {
    const seat = seatOf(view, id);
    return isolate(seat ? playerLabel(seat) : t("teacher.races.someone"));
  };
  const behind = rivals.map(({ player, gap_ms }) =>
    t(gap_ms >= 1 ? "teacher.races.behind" : "teacher.races.level", {
      name: name(player),
      gap: seconds(Math.round(gap_ms)),
    }),
  );
  return h(
    "li",
    { key: `${view.table} ${n}` },
    h("strong", {}, prefix, t(`teacher.races.won.${kind}`, { number, name: name(winner) })),
    behind.map((line) => h("p", {}, line)),
  );
}

/** The latest comes first. */
export function raceList(/** @type {View} */ view) {
  const lines = view.races.map((race) => raceLine(view, race)).reverse();
  return lines.length ? h("ul", { class: "races" }, lines) : hint(t("teacher.races.none"));
}

export const openRaces = () =>
  openDialog(({ tables }) => ({
    title: t("teacher.races.title"),
    body: [
      hint(t("teacher.races.rule")),
      tables
        .filter(({ view }) => view.races.length)
        .map(({ table, view }) => section(t("teacher.table.name", { table }), raceList(view))),
    ],
  }));
