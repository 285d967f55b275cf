// What to teach next, and the round that practises it.

import { api, ApiError } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { classPage, roomPath, state, update } from "./state.js";
import { glyph, menu, panel } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Report} Report */

// The teacher's page shows this once it has loaded.
const MESSAGE_KEY = "potion-rush.message";

export const advice = (/** @type {Report} */ report) =>
  h("div", { class: "advice" }, findings(report), practice(report));

/** @param {Report} report */
function findings(report) {
  const sentences = report.findings.map(({ text }) => h("li", {}, text));
  const content = sentences.length ? h("ul", {}, sentences) : h("p", {}, t("report.too_few"));
  return panel("findings", t("report.next"), content);
}

/** @param {Report} report */
function practice(report) {
  const plan = report.practice.find(({ table }) => table === state.practiceTable) ?? report.practice[0];
  /** @type {[string, string][]} */
  const tables = Object.entries(report.tables).map(([table, ids]) => {
    const children = report.players.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
    return [table, t("report.practice.table", { table, children: children.join(", ") })];
  });
  const choose = (/** @type {string} */ table) =>
    update({ practiceTable: table ? Number(table) : null, practiceRefusal: "" });
  return panel(
    "practice",
    t("report.practice.title"),
    h("p", { role: "status" }, !state.practiceRefusal && plan.message),
    state.practiceRefusal && h("p", { role: "alert", class: "refusal" }, state.practiceRefusal),
    h(
      "div",
      { class: "controls" },
      tables.length > 1 &&
        menu(t("report.practice.who"), [["", t("report.everyone")], ...tables], plan.table ?? "", choose),
      h(
        "button",
        {
          class: "button primary",
          "aria-disabled": state.starting && "true",
          onclick: () => start(plan.table),
        },
        glyph("play"),
        t("report.practice.start"),
      ),
    ),
  );
}

/** @param {number | null} table */
async function start(table) {
  if (state.starting) return;
  update({ starting: true, practiceRefusal: "" });
  try {
    leaveMessage((await api("POST", roomPath("practise"), { table })).message);
    location.assign(classPage);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    update({ practiceRefusal: error.message, starting: false });
  }
}

/** @param {string} message */
function leaveMessage(message) {
  try {
    sessionStorage.setItem(MESSAGE_KEY, message);
  } catch {
    // The teacher has already read it beside the button.
  }
}
