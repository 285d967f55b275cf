// Children by target number. Every cell says its figures, so colour is never the only sign.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { fraction, NO_DATA, percentRight, rightOf, seconds, timeField, troubles } from "./format.js";
import { learnerLink, listedLearners } from "./learners.js";
import { inParts, mapLayout } from "./map-layout.js";
import { state } from "./state.js";
import { panel, table, unseen } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Figures} Figures */
/** @typedef {import("../shared/messages.js").Report} Report */
/** @typedef {import("../shared/messages.js").Standing} Standing */
/** @typedef {{right: number, attempts: number, weak?: boolean}} Score */

const BANDS = ["secure", "plain", "hard", "none"];
const MARKS = /** @type {const} */ (["after_glow", "missed"]);
const SECURE_PERCENT = 80;
// One right answer is no more a strength than one slip is a difficulty.
const FEWEST_TO_JUDGE = 5;
// From here on, "17/23" is harder to read than a percentage, and nearly every cell would have its marks.
const MOST_IN_A_FRACTION = 12;
const MOST_NUMBERS_BESIDE_TASKS = 11;
// Longer figures, such as 100% and 10/12, need smaller type in a narrow cell.
const MOST_IN_FULL_SIZE = 3;

/**
 * Only the server can call it hard, since that takes a test of chance.
 * @param {Score} score
 * @param {boolean} mayBeSecure
 */
function bandOf({ right, attempts, weak }, mayBeSecure) {
  if (!attempts) return "none";
  if (weak) return "hard";
  // Rounded as it is shown, so that equal figures have one colour.
  const isHigh = attempts >= FEWEST_TO_JUDGE && Math.round((100 * right) / attempts) >= SECURE_PERCENT;
  return isHigh && mayBeSecure ? "secure" : "plain";
}

/**
 * @param {Score} score
 * @param {{asPercent?: boolean, mayBeSecure?: boolean, notes?: string[], marks?: string[], kind?: string}} options
 */
function scoreCell(score, { asPercent = false, mayBeSecure = true, notes = [], marks = [], kind = "" }) {
  const band = bandOf(score, mayBeSecure);
  const meaning = [...(band === "hard" ? [t("report.band.hard")] : []), rightOf(score), ...notes].join("; ");
  const shown = asPercent && score.attempts >= FEWEST_TO_JUDGE ? percentRight(score) : fraction(score);
  return h(
    "td",
    { class: `heat ${band} ${kind}`, title: meaning },
    h("span", { class: shown.length > MOST_IN_FULL_SIZE && "long", "aria-hidden": "true" }, shown),
    marks.map((mark) => h("span", { class: `mark ${mark}` })),
    unseen(meaning),
  );
}

/**
 * @param {Figures & {weak?: boolean} | undefined} figures
 * @param {{asPercent?: boolean, marked?: boolean, kind?: string}} [options]
 */
export function heatCell(figures, { marked = false, ...options } = {}) {
  if (!figures) return scoreCell({ right: 0, attempts: 0 }, options);
  const marks = MARKS.filter((mark) => marked && figures[mark]);
  return scoreCell(figures, { ...options, marks, notes: troubles(figures) });
}

/** Never green: tasks are fitted to each child, so most get most of them right. */
const tasksCell = (
  /** @type {Standing & {weak_in_tasks?: boolean}} */ { tasks, tasks_right, weak_in_tasks },
) =>
  scoreCell(
    { right: tasks_right, attempts: tasks, weak: weak_in_tasks },
    { asPercent: tasks > MOST_IN_A_FRACTION, mayBeSecure: false, kind: "sum" },
  );

/** Tables that are suited to their children play dozens of numbers, and leave a map mostly of dashes. */
export const isSparse = (/** @type {Report} */ { everyone }) =>
  everyone.tasks > 0 && everyone.numbers.length > MOST_NUMBERS_BESIDE_TASKS;

/**
 * @param {Report} report
 * @param {boolean} byNumber or else only the totals
 */
export function heatMap(report, byNumber) {
  const { everyone } = report;
  const learners = listedLearners(report);
  const numbers = byNumber ? everyone.numbers.map(({ number }) => number) : [];
  const many = learners.some((each) => each.numbers.some(({ attempts }) => attempts > MOST_IN_A_FRACTION));
  const time = timeField(everyone);
  const [hasRounds, hasTasks] = [everyone.attempts + everyone.after_glow > 0, everyone.tasks > 0];
  const totals = [
    ...(hasRounds ? [numbers.length ? "all" : "rounds", "time"] : []),
    ...(hasTasks ? ["tasks"] : []),
  ];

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
      hasRounds && heatCell(standing, { asPercent, kind: "sum" }),
      hasRounds && h("td", { class: "time" }, seconds(standing[time])),
      hasTasks && tasksCell(standing),
    );
  }

  const title = numbers.length ? t("report.map.title") : t("report.map.totals_title");
  const standings = [everyone, ...learners];
  const { halves, runs, cell, moreForNames } = mapLayout(
    standings.length,
    numbers.length,
    totals.length,
    state.onPaper,
  );
  const parts = inParts(numbers, runs).flatMap((run) =>
    inParts(standings, halves ? 2 : 1).map((group) => ({ run, group })),
  );
  const tables = parts.map(({ run, group }, index) =>
    table(
      parts.length > 1 ? t("report.map.part", { title, part: index + 1 }) : title,
      `map totals-${totals.length}`,
      [t("report.column.name"), ...run, ...totals.map((name) => t(`report.column.${name}`))],
      group.map((standing) => row(standing, run)),
    ),
  );
  const sizes = {
    "--numbers": parts[0].run.length,
    "--totals": totals.length,
    "--cell": `${cell}rem`,
    "--more-for-names": `${moreForNames}rem`,
  };
  return panel(
    "heat-map",
    title,
    legend(everyone, !many && byNumber),
    h(
      "div",
      { class: `parts${halves ? " halves" : ""}${numbers.length ? "" : " only-totals"}`, ...sizes },
      tables,
    ),
    h(
      "p",
      { class: "hint" },
      [hasRounds && t("report.map.hint"), hasTasks && t("report.map.tasks_hint")].filter(Boolean).join(" "),
      h("span", { class: "on-screen" }, " ", t("report.map.more")),
    ),
  );
}

/**
 * @param {Figures} everyone
 * @param {boolean} marked
 */
function legend(everyone, marked) {
  const samples = ["4/5", "2/3", "1/9", NO_DATA];
  const entry = (/** @type {string} */ band, /** @type {any} */ sample, /** @type {string} */ text) =>
    h("li", {}, h("span", { class: `heat ${band}`, "aria-hidden": "true" }, sample), text);
  return h(
    "ul",
    { class: "legend" },
    BANDS.map(
      (band, index) =>
        (band !== "secure" || everyone.attempts > 0) && entry(band, samples[index], t(`report.band.${band}`)),
    ),
    MARKS.filter((mark) => marked && everyone[mark]).map((mark) =>
      entry("none", h("span", { class: `mark ${mark}` }), t(`report.mark.${mark}`)),
    ),
  );
}
