// Secure facts over time, for one child or as the class's average.

import { svg } from "../shared/dom.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { shortDay } from "./format.js";
import { state } from "./state.js";
import { panel } from "./widgets.js";

/** @typedef {import("../shared/messages.js").GrowthPoint} Point */

const PLOT = { left: 34, top: 10, bottom: 110 };
const MOST_DOTS = 30;

/**
 * @param {Point[]} points
 * @param {boolean} ofClass
 */
export function growth(points, ofClass) {
  const title = t("report.growth.title");
  if (state.progress?.summing_up) return panel("growth", title, h("p", {}, t("report.growth.summing_up")));
  if (points.length < 2) return panel("growth", title, h("p", {}, t("report.change.too_few")));
  const [first, last] = [points[0], points[points.length - 1]];
  const ends = { first: first.secure, day: shortDay(first.at), last: last.secure };
  return panel(
    "growth",
    title,
    h(
      "figure",
      {},
      h("figcaption", {}, ofClass ? t("report.growth.of_class", ends) : t("report.growth.of_child", ends)),
      built(JSON.stringify(points), () => plot(points, ofClass ? 880 : 320)),
    ),
    last.secure > first.secure && h("p", { class: "hint" }, t("report.growth.hint")),
  );
}

/**
 * @param {Point[]} points
 * @param {number} width
 */
function plot(points, width) {
  const { left, top, bottom } = PLOT;
  const right = width - 8;
  const highest = Math.max(1, ...points.map(({ secure }) => secure));
  const unit = highest > 100 ? 40 : highest > 20 ? 20 : 10;
  const most = Math.ceil(highest / unit) * unit;
  const y = (/** @type {number} */ count) => bottom - ((bottom - top) * count) / most;
  // By lesson and not by date, so that a holiday does not look like a standstill.
  const spots = points.map(({ secure }, n) => [left + ((right - left) * n) / (points.length - 1), y(secure)]);
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} 132`, "aria-hidden": "true" },
    ...[0, most / 2, most].flatMap((count) => [
      svg("line", { x1: left, x2: right, y1: y(count), y2: y(count) }),
      svg("text", { x: left - 8, y: y(count) + 4, "text-anchor": "end" }, count),
    ]),
    svg("polyline", { points: spots.join(" ") }),
    ...(spots.length > MOST_DOTS ? [] : spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 }))),
    svg("text", { x: left, y: bottom + 18 }, shortDay(points[0].at)),
    svg("text", { x: right, y: bottom + 18, "text-anchor": "end" }, shortDay(points[points.length - 1].at)),
  );
}
