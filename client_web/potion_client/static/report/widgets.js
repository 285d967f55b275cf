// Small parts that the report's screens share.

import { icon } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";

/** @typedef {import("../shared/redraw.js").Content} Content */

export const glyph = (/** @type {string} */ name) => built(name, () => icon(name));

export const unseen = (/** @type {string} */ text) => h("span", { class: "visually-hidden" }, text);

/**
 * @param {string} label
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} value
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, value, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const entries = options.map(([key, text]) => h("option", { key, value: key }, text));
  return h("select", { key: label, "aria-label": label, value, onchange }, entries);
}

/**
 * A table that scrolls sideways on a narrow screen, by keyboard too.
 * @param {string} label
 * @param {string} kind
 * @param {Content[]} headings
 * @param {Content[]} rows
 */
export const table = (label, kind, headings, rows) =>
  h(
    "div",
    { class: "scrolls", role: "group", "aria-label": label, tabindex: 0 },
    h(
      "table",
      { class: kind },
      h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", {}, ...rows),
    ),
  );

/**
 * @param {Content} heading
 * @param {Content[]} cells
 */
export const row = (heading, cells) =>
  h("tr", {}, h("th", { scope: "row" }, heading), ...cells.map((cell) => h("td", {}, cell)));

/**
 * @param {string} kind
 * @param {string} title
 * @param {Content[]} content
 */
export const panel = (kind, title, ...content) =>
  h("section", { key: kind, class: `panel ${kind}` }, h("h2", {}, title), ...content);
