// One child or pair: their figures, the bonds that they found, and their change over lessons.

import { expressionText } from "../shared/equation.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { change } from "./change.js";
import { NO_DATA, percentRight, rightOf, seconds, timeField, troubles } from "./format.js";
import { heatCell } from "./heat-map.js";
import { anchorOf, faces, hasRaced, hasResults, learnerLink, listedLearners, pairsWith } from "./learners.js";
import { glyph, panel, table } from "./widgets.js";

/** @typedef {import("../shared/messages.js").SharedSeat} Learner */
/** @typedef {import("../shared/messages.js").Report} Report */

/**
 * @param {Report} report
 * @param {Learner} learner
 */
export function learnerScreen(report, learner) {
  const pairs = pairsWith(report, learner);
  return [
    h(
      "section",
      { class: "panel learner" },
      learnerHeading(learner, listedLearners(report)),
      hasResults(learner) ? figures(learner) : !pairs.length && h("p", {}, t("report.child.nothing")),
      pairs.length > 0 && h("p", { class: "pairs" }, t("report.child.in_pairs"), pairs.map(learnerLink)),
    ),
    h(
      "div",
      { class: "learner-details" },
      learner.numbers.length > 0 && bonds(learner),
      change(report, learner),
    ),
  ];
}

/**
 * Their name, and the ways to the class and to their neighbours.
 * @param {Learner} learner
 * @param {Learner[]} among
 */
export const learnerHeading = (learner, among) => [
  h("h2", { tabindex: -1 }, faces(learner), h("bdi", {}, learner.name)),
  steps(learner, among),
];

/** @type {(label: string, value: import("../shared/redraw.js").Content) => import("../shared/redraw.js").Sketch} */
export const tile = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/**
 * @param {Learner} learner
 * @param {Learner[]} among
 */
function steps(learner, among) {
  const anchors = among.map(anchorOf);
  const place = anchors.indexOf(anchorOf(learner));
  const step = (/** @type {number} */ by, /** @type {string} */ icon, /** @type {string} */ label) => {
    const href = anchors[(place + by + anchors.length) % anchors.length];
    return h("a", { class: "button", href, "aria-label": label, title: label }, glyph(icon));
  };
  return h(
    "nav",
    {},
    h("a", { class: "button", href: "#" }, glyph("people"), t("report.everyone")),
    anchors.length > 1 && [
      step(-1, "arrow-left", t("report.child.previous")),
      step(1, "arrow-right", t("report.child.next")),
    ],
  );
}

/** @param {Learner} learner */
function figures(learner) {
  const tasks = { right: learner.tasks_right, attempts: learner.tasks };
  const inTasks =
    tasks.attempts > 0 && tile(t("report.child.in_tasks", { score: rightOf(tasks) }), percentRight(tasks));
  if (!hasRaced(learner)) return h("dl", {}, inTasks);
  return h(
    "dl",
    {},
    inTasks,
    tile(t("report.child.in_rounds", { score: rightOf(learner) }), percentRight(learner)),
    learner.median_ms !== null && tile(t("report.child.median"), seconds(learner.median_ms)),
    learner.slow_median_ms !== null && tile(t("report.child.slow_median"), seconds(learner.slow_median_ms)),
    tile(t("report.column.brewed"), learner.brewed),
    tile(t("report.column.late"), learner.late),
    tile(t("report.column.wrong"), learner.wrong),
    learner.missed > 0 && tile(t("report.column.missed"), learner.missed),
    learner.after_glow > 0 && tile(t("report.mark.after_glow"), learner.after_glow),
    tile(t("report.column.points"), learner.points),
  );
}

/** @param {Learner} learner */
function bonds(learner) {
  const time = timeField(learner);
  const title = learner.bonds.some(({ equation }) => equation.sign === "−") ? "bonds_and_taking" : "bonds";
  const headings = ["number", "right", title, "trouble", "time"].map((name) => t(`report.column.${name}`));
  const list = (/** @type {string} */ kind, /** @type {import("../shared/redraw.js").Content[]} */ items) =>
    h("td", {}, items.length ? h("ul", { class: kind }, ...items.map((item) => h("li", {}, item))) : NO_DATA);
  const rows = learner.numbers.map((counts) => {
    const found = learner.bonds
      .filter(({ number }) => number === counts.number)
      .map(({ equation, times }) => [
        expressionText(equation),
        times > 1 && h("small", {}, " ", t("report.child.times", { count: times })),
      ]);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, counts.number),
      heatCell(counts),
      list("found", found),
      list("troubles", troubles(counts)),
      h("td", {}, seconds(counts[time])),
    );
  });
  const label = t(`report.column.${title}`);
  return panel("bonds", label, table(label, "counts", headings, rows));
}
