// Numbers, times and names as the teacher's language writes them.

import { language, t } from "../shared/text.js";

/** @typedef {import("../shared/messages.js").Figures} Figures */
/** @typedef {{right: number, attempts: number}} Score */

export const NO_DATA = "–";
export const WRONG_KINDS = ["one_off", "count", "colour", "other"];

// The browser's own variety of the language, so that an English page has British or American dates.
const locale = () => navigator.languages.find((tag) => tag.split("-")[0] === language()) ?? language();

/** @type {Map<string, Intl.DateTimeFormat>} */
const dateFormats = new Map();

/** @param {Intl.DateTimeFormatOptions} options */
const dateFormat = (options) => (/** @type {number} */ at) => {
  // Making a format is slow, and a year has many dates.
  const key = JSON.stringify(options);
  const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(locale(), options);
  dateFormats.set(key, format);
  return format.format(at);
};

export const shortDay = dateFormat({ day: "numeric", month: "short" });
export const fullDay = dateFormat({ day: "numeric", month: "long", year: "numeric" });
export const timeOfDay = dateFormat({ hour: "numeric", minute: "2-digit" });
export const dayAndTime = dateFormat({
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** The local date as 2026-09-30. */
export const isoDay = (/** @type {number} */ at) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const seconds = (/** @type {number | null} */ ms) =>
  ms === null
    ? NO_DATA
    : t("report.seconds", {
        seconds: (Math.round(ms / 100) / 10).toLocaleString(locale(), { minimumFractionDigits: 1 }),
      });

/** Keeps each sum in a sentence on one line. */
export const unbroken = (/** @type {string} */ text) => text.replace(/ ([+−=]) /g, "\u00a0$1\u00a0");

export const fraction = (/** @type {Score} */ { right, attempts }) =>
  attempts ? `${right}/${attempts}` : NO_DATA;

export const percentRight = (/** @type {Score} */ { right, attempts }) =>
  attempts ? `${Math.round((100 * right) / attempts)}%` : NO_DATA;

export const rightOf = (/** @type {Score} */ { right, attempts }) =>
  attempts ? t("report.right_of", { right, count: attempts }) : t("report.band.none");

/** Such as "Off by one: 2", for each thing that happened. */
export function troubles(/** @type {Figures} */ figures) {
  const counts = [
    ...WRONG_KINDS.map((kind) => ({ label: t(`report.kind.${kind}`), count: figures.wrong_by_kind[kind] })),
    { label: t("report.column.missed"), count: figures.missed },
    { label: t("report.column.after_glow"), count: figures.after_glow },
  ];
  return counts.filter(({ count }) => count).map((entry) => t("report.labelled", entry));
}

/** The slow game's times are shown only where there are no others. */
export const timeField = (/** @type {Figures} */ figures) =>
  figures.median_ms === null && figures.slow_median_ms !== null ? "slow_median_ms" : "median_ms";
