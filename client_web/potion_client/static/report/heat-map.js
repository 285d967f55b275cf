// Children by target number. Every cell says its figures, so colour is never the only sign.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { NO_DATA, percentRight, rightOf, seconds, timeField, troubles } from "./format.js";
import { learnerLink, listedLearners } from "./learners.js";
import { inParts, mapLayout } from "./map-layout.js";
import { state } from "./state.js";
import { panel, table, unseen } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Figures} Figures */
/** @typedef {import("../shared/messages.js").Report} Report */

const BANDS = ["secure", "shaky", "hard", "none"];
const MARKS = /** @type {const} */ (["after_glow", "missed"]);
const SECURE_PERCENT = 80;
const HARD_PERCENT = 50;
// One slip is not a difficulty.
const FEWEST_MISSES_WHEN_HARD = 2;
// From here on, "17/23" is harder to read than a percentage, and nearly every cell would have its marks.
const MOST_IN_A_FRACTION = 12;
// Longer figures, such as 100% and 10/12, need smaller type in a narrow cell.
const MOST_IN_FULL_SIZE = 3;

/** @param {Figures} [figures] */
function bandOf(figures) {
  if (!figures?.attempts) return "none";
  const { right, attempts } = figures;
  // Rounded as it is shown, so that equal figures have one colour.
  const percent = Math.round((100 * right) / attempts);
  if (percent >= SECURE_PERCENT) return "secure";
  return percent < HARD_PERCENT && attempts - right >= FEWEST_MISSES_WHEN_HARD ? "hard" : "shaky";
}

/**
 * @param {Figures | undefined} figures
 * @param {{asPercent?: boolean, marked?: boolean}} [options]
 */
export function heatCell(figures, { asPercent = false, marked = false } = {}) {
  const meaning = figures ? [rightOf(figures), ...troubles(figures)].join("; ") : t("report.band.none");
  const shown = !figures?.attempts
    ? NO_DATA
    : asPercent
      ? percentRight(figures)
      : `${figures.right}/${figures.attempts}`;
  return h(
    "td",
    { class: `heat ${bandOf(figures)}`, title: meaning },
    h("span", { class: shown.length > MOST_IN_FULL_SIZE && "long", "aria-hidden": "true" }, shown),
    marked && MARKS.map((mark) => Boolean(figures?.[mark]) && h("span", { class: `mark ${mark}` })),
    unseen(meaning),
  );
}

/** @param {Report} report */
export function heatMap(report) {
  const { everyone } = report;
  const learners = listedLearners(report);
  const numbers = everyone.numbers.map(({ number }) => number);
  const many = learners.some((each) => each.numbers.some(({ attempts }) => attempts > MOST_IN_A_FRACTION));
  const time = timeField(everyone);

  /**
   * @param {import("../shared/messages.js").Standing | import("../shared/messages.js").SharedSeat} standing
   * @param {number[]} run
   */
  function row(standing, run) {
    const whole = !("ids" in standing);
    const asPercent = whole || many;
    const under = (/** @type {number} */ number) => standing.numbers.find((each) => each.number === number);
    return h(
      "tr",
      { class: whole && "everyone" },
      h("th", { scope: "row" }, whole ? standing.name : learnerLink(standing)),
      run.map((number) => heatCell(under(number), { asPercent, marked: !asPercent })),
      heatCell(standing, { asPercent }),
      h("td", {}, seconds(standing[time])),
    );
  }

  const standings = [everyone, ...learners];
  const { halves, runs, cell, moreForNames } = mapLayout(standings.length, numbers.length, state.onPaper);
  const parts = inParts(numbers, runs).flatMap((run) =>
    inParts(standings, halves ? 2 : 1).map((group) => ({ run, group })),
  );
  const tables = parts.map(({ run, group }, index) =>
    table(
      parts.length > 1 ? t("report.map.part", { part: index + 1 }) : t("report.map.title"),
      "map",
      [t("report.column.name"), ...run, t("report.column.all"), t("report.column.time")],
      group.map((standing) => row(standing, run)),
    ),
  );
  const sizes = {
    "--numbers": parts[0].run.length,
    "--cell": `${cell}rem`,
    "--more-for-names": `${moreForNames}rem`,
  };
  return panel(
    "heat-map",
    t("report.map.title"),
    legend(everyone, !many),
    h("div", { class: halves ? "parts halves" : "parts", ...sizes }, tables),
    h(
      "p",
      { class: "hint" },
      t("report.map.hint"),
      h("span", { class: "on-screen" }, " ", t("report.map.more")),
    ),
  );
}

/**
 * @param {Figures} everyone
 * @param {boolean} marked
 */
function legend(everyone, marked) {
  const samples = ["4/5", "2/3", "1/4", NO_DATA];
  const entry = (/** @type {string} */ band, /** @type {any} */ sample, /** @type {string} */ text) =>
    h("li", {}, h("span", { class: `heat ${band}`, "aria-hidden": "true" }, sample), text);
  return h(
    "ul",
    { class: "legend" },
    BANDS.map((band, index) => entry(band, samples[index], t(`report.band.${band}`))),
    MARKS.filter((mark) => marked && everyone[mark]).map((mark) =>
      entry("none", h("span", { class: `mark ${mark}` }), t(`report.mark.${mark}`)),
    ),
  );
}
