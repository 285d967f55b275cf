// What the lessons show, and the round that practises what was missed in them.

import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { unbroken } from "./format.js";
import { practiceButton, refusalFor } from "./practising.js";
import { state, update } from "./state.js";
import { menu, panel } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Report} Report */

export const advice = (/** @type {Report} */ report) =>
  report.archived
    ? findings(report, t("report.stands_out"))
    : h("div", { class: "advice" }, findings(report, t("report.stands_out")), practice(report));

/**
 * @param {Report} report
 * @param {string} title
 */
export function findings(report, title) {
  const sentences = report.findings.map(({ text }) => h("li", {}, unbroken(text)));
  return panel(
    "findings",
    title,
    sentences.length ? h("ul", {}, sentences) : h("p", {}, t("report.too_few")),
    h("p", { class: "hint" }, t("report.chance")),
  );
}

/** @param {Report} report */
function practice(report) {
  const plan = report.practice.find(({ table }) => table === state.practiceTable) ?? report.practice[0];
  /** @type {[string, string][]} */
  const tables = Object.entries(report.tables).map(([table, ids]) => {
    const children = report.players.filter(({ id }) => ids.includes(id)).map(({ name }) => isolate(name));
    return [table, t("report.practice.table", { table, children: children.join(", ") })];
  });
  const choose = (/** @type {string} */ table) =>
    update({ practiceTable: table ? Number(table) : null, refusal: null });
  return panel(
    "practice",
    t("report.practice.title"),
    h("p", { role: "status" }, !state.refusal && unbroken(plan.message)),
    refusalFor(null),
    h(
      "div",
      { class: "controls" },
      tables.length > 1 &&
        menu(t("report.practice.who"), [["", t("report.everyone")], ...tables], plan.table ?? "", choose),
      practiceButton(t("report.practice.start"), { table: plan.table }),
    ),
  );
}
