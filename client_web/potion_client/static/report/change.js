// A child's change over lessons, as two small charts and in figures.

import { svg } from "../shared/dom.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { dayAndTime, percent, percentRight, seconds, shortDay, timeField } from "./format.js";
import { allLearners, anchorOf } from "./learners.js";
import { scope, state } from "./state.js";
import { panel, row, table } from "./widgets.js";

/** @typedef {{at: number, value: number}} Point */

const PLOT = { left: 48, right: 428, top: 10, bottom: 100 };
const MOST_DOTS = 30;
// One lesson is a small sample, so "at first" and "lately" each take up to this many.
const LESSONS_COMPARED = 3;

/**
 * @param {import("../shared/messages.js").Report} report
 * @param {import("../shared/messages.js").SharedSeat} learner
 */
export function change(report, learner) {
  // One round or lesson has no change in it, so those are shown among all the others.
  const source = scope().from || scope().to ? report : state.allLessons;
  const title = t("report.change.title");
  if (!source) return panel("change", title, h("p", {}, t("report.loading")));
  const whole = allLearners(source).find((each) => anchorOf(each) === anchorOf(learner)) ?? learner;
  const began = new Map(source.lessons.map(({ id, started_at }) => [id, started_at]));
  const lessons = whole.lessons
    .filter(({ attempts }) => attempts)
    .map((figures) => ({ ...figures, at: began.get(figures.lesson) ?? 0 }));
  if (lessons.length < 2) return panel("change", title, h("p", {}, t("report.change.too_few")));

  const time = timeField(whole);
  const shares = lessons.map(({ at, right, attempts }) => ({ at, value: (100 * right) / attempts }));
  const times = lessons.flatMap(({ at, [time]: value }) => (value === null ? [] : [{ at, value }]));
  const longest = Math.ceil(Math.max(1, ...times.map(({ value }) => value)) / 2000) * 2000;
  const headings = ["lesson", "attempts", "right", "time"].map((column) => t(`report.column.${column}`));
  const rows = lessons.map((each) =>
    row(dayAndTime(each.at), [each.attempts, percentRight(each), seconds(each[time])]),
  );
  return panel(
    "change",
    title,
    chart(t("report.change.right"), shares, 100, percent),
    times.length > 1 && chart(t("report.child.median"), times, longest, seconds),
    h(
      "details",
      {},
      h("summary", {}, t("report.change.table")),
      table(t("report.change.table"), "counts", headings, rows.reverse()),
    ),
  );
}

/**
 * @param {string} title
 * @param {Point[]} points
 * @param {number} most
 * @param {(value: number) => string} write
 */
function chart(title, points, most, write) {
  const compared = Math.min(LESSONS_COMPARED, Math.floor(points.length / 2));
  const mean = (/** @type {Point[]} */ some) => some.reduce((sum, { value }) => sum + value, 0) / some.length;
  const ends = { first: write(mean(points.slice(0, compared))), last: write(mean(points.slice(-compared))) };
  return h(
    "figure",
    {},
    h("figcaption", {}, h("strong", {}, title), " ", t("report.change.from_to", ends)),
    built(JSON.stringify(points), () => plot(points, most, write)),
  );
}

/**
 * @param {Point[]} points
 * @param {number} most
 * @param {(value: number) => string} write
 */
function plot(points, most, write) {
  const { left, right, top, bottom } = PLOT;
  const y = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / most;
  const spots = points.map(({ value }, n) => [left + ((right - left) * n) / (points.length - 1), y(value)]);
  return svg(
    "svg",
    { class: "plot", viewBox: "0 0 440 122", "aria-hidden": "true" },
    ...[0, most / 2, most].flatMap((value) => [
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, write(value)),
    ]),
    svg("polyline", { points: spots.join(" ") }),
    ...(spots.length > MOST_DOTS ? [] : spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 }))),
    svg("text", { x: left, y: bottom + 18 }, shortDay(points[0].at)),
    svg("text", { x: right, y: bottom + 18, "text-anchor": "end" }, shortDay(points[points.length - 1].at)),
  );
}
