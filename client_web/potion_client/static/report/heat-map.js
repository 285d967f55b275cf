// Children by target number. Every cell says its figures, so colour is never the only sign.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { NO_DATA, percentRight, rightOf, seconds, timeField, troubles } from "./format.js";
import { learnerLink, listedLearners } from "./learners.js";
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
// Within these limits a class fits a laptop's screen as two halves side by side.
const MOST_ROWS_UNSPLIT = 14;
const MOST_NUMBERS_SPLIT = 10;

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
  const shown =
    figures?.attempts && (asPercent ? percentRight(figures) : `${figures.right}/${figures.attempts}`);
  return h(
    "td",
    { class: `heat ${bandOf(figures)}`, title: meaning },
    h("span", { "aria-hidden": "true" }, shown || NO_DATA),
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
   * @param {import("../shared/redraw.js").Content} heading
   * @param {import("../shared/messages.js").Standing} standing
   */
  function row(heading, standing) {
    const whole = standing === everyone;
    const asPercent = whole || many;
    const under = (/** @type {number} */ number) => standing.numbers.find((each) => each.number === number);
    return h(
      "tr",
      { class: whole && "everyone" },
      h("th", { scope: "row" }, heading),
      numbers.map((number) => heatCell(under(number), { asPercent, marked: !asPercent })),
      heatCell(standing, { asPercent }),
      h("td", {}, seconds(standing[time])),
    );
  }

  const rows = [row(everyone.name, everyone), ...learners.map((each) => row(learnerLink(each), each))];
  const headings = [t("report.column.name"), ...numbers, t("report.column.all"), t("report.column.time")];
  const half = Math.ceil(rows.length / 2);
  const split = learners.length > MOST_ROWS_UNSPLIT && numbers.length <= MOST_NUMBERS_SPLIT;
  const parts = split
    ? [rows.slice(0, half), rows.slice(half)].map((part, index) =>
        table(t("report.map.part", { part: index + 1 }), "map", headings, part),
      )
    : table(t("report.map.title"), "map", headings, rows);
  return panel(
    "heat-map",
    t("report.map.title"),
    legend(everyone, !many),
    h("div", { class: split ? "parts split" : "parts", "--numbers": numbers.length }, parts),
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
