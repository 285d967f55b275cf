// The counts behind the heat map: the class's by number, and each child's.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { NO_DATA, seconds, timeField, WRONG_KINDS } from "./format.js";
import { heatMap, isSparse } from "./heat-map.js";
import { hasRaced, learnerLink, listedLearners } from "./learners.js";
import { panel, row, table } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Report} Report */

const COUNTED = /** @type {const} */ (["points", "brewed", "late", "wrong", "missed", "after_glow"]);

/** Folded away, since few lessons call for them. */
export const moreFigures = (/** @type {Report} */ report) =>
  report.everyone.numbers.length > 0 &&
  h(
    "details",
    { class: "more-figures" },
    h("summary", {}, t("report.more_figures")),
    h(
      "div",
      { class: "screen" },
      isSparse(report) && heatMap(report, true),
      classNumbers(report),
      childTotals(report),
    ),
  );

/** @param {Report} report */
function classNumbers({ everyone }) {
  const time = timeField(everyone);
  const headings = [
    ...["number", "attempts", "right"].map((column) => t(`report.column.${column}`)),
    ...WRONG_KINDS.map((kind) => t(`report.kind.${kind}`)),
    ...["missed", "after_glow", "time"].map((column) => t(`report.column.${column}`)),
  ];
  const rows = everyone.numbers.map((figures) =>
    row(figures.number, [
      figures.attempts,
      figures.right,
      ...WRONG_KINDS.map((kind) => figures.wrong_by_kind[kind]),
      figures.missed,
      figures.after_glow,
      seconds(figures[time]),
    ]),
  );
  return panel("class-numbers", t("report.mistakes"), table(t("report.mistakes"), "counts", headings, rows));
}

/** @param {Report} report */
function childTotals(report) {
  const headings = ["name", ...COUNTED].map((column) => t(`report.column.${column}`));
  const rows = listedLearners(report).map((learner) =>
    row(
      learnerLink(learner),
      COUNTED.map((column) => (hasRaced(learner) ? learner[column] : NO_DATA)),
    ),
  );
  return panel("child-totals", t("report.totals"), table(t("report.totals"), "counts", headings, rows));
}
