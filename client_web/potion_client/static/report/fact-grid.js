// The addition and subtraction squares, for one child or for the class.

import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { factText } from "./facts.js";
import { nameOf } from "./learners.js";
import { state } from "./state.js";
import { panel, unseen } from "./widgets.js";

/** @typedef {import("../shared/messages.js").ChildProgress} Child */
/** @typedef {"secure" | "learning" | "unseen"} Standing */
/** @typedef {(fact: string) => {standing: Standing, meaning: string, share?: number, hover?: string}} Reading */

const STANDINGS = /** @type {const} */ (["secure", "learning", "unseen"]);
const SIDE = Array.from({ length: 11 }, (_, number) => number);
// A cell of the second square undoes the same cell of the first.
const SQUARES = {
  adding: SIDE.map((row) =>
    SIDE.map((column) => ({
      fact: `${Math.min(row, column)}+${Math.max(row, column)}`,
      written: `${column}+${row}`,
    })),
  ),
  taking: SIDE.map((row) =>
    SIDE.map((column) => ({ fact: `${row + column}-${row}`, written: `${row + column}-${row}` })),
  ),
};
const IN_SQUARES = new Set(Object.values(SQUARES).flatMap((rows) => rows.flat().map(({ fact }) => fact)));

/** @param {Child} child */
export function childGrid(child) {
  /** @type {Reading} */
  const read = (fact) => {
    const standing = child.facts[fact] ?? "unseen";
    return { standing, meaning: t(`report.facts.${standing}`) };
  };
  return grid(
    t("report.facts.title"),
    read,
    (standing) => t(`report.facts.${standing}`),
    t("report.facts.hint"),
  );
}

/** @param {Child[]} everyone */
export function classGrid(everyone) {
  const children = everyone.filter(({ facts }) => Object.keys(facts).length);
  /** @type {Reading} */
  const read = (fact) => {
    const [secure, learning] = ["secure", "learning"].map((standing) =>
      children.filter(({ facts }) => facts[fact] === standing),
    );
    if (!secure.length && !learning.length) return { standing: "unseen", meaning: t("report.facts.unseen") };
    const meaning = t("report.facts.of_class", { secure: secure.length, learning: learning.length });
    return {
      standing: 2 * secure.length > children.length ? "secure" : "learning",
      share: secure.length / children.length,
      meaning,
      hover: learning.length ? `${meaning}: ${learning.map(nameOf).map(isolate).join(", ")}` : meaning,
    };
  };
  return grid(
    t("report.facts.class_title"),
    read,
    (standing) => (standing === "secure" ? t("report.facts.secure_for_most") : t(`report.facts.${standing}`)),
    `${t("report.facts.class_hint")} ${t("report.facts.hint")}`,
  );
}

/**
 * @param {string} title
 * @param {Reading} read
 * @param {(standing: Standing) => string} nameStanding
 * @param {string} hint
 */
function grid(title, read, nameStanding, hint) {
  /** @type {(tag: string, fact: string, written?: string) => import("../shared/redraw.js").Sketch} */
  const cell = (tag, fact, written = fact) => {
    const { standing, meaning, share, hover = meaning } = read(fact);
    return h(
      tag,
      { class: `fact ${standing}`, title: hover },
      h("span", {}, factText(written, "")),
      share !== undefined && h("span", { class: "share", "--share": share.toFixed(2) }),
      unseen(` ${meaning}`),
    );
  };
  const squares = Object.entries(SQUARES).map(([name, rows]) =>
    h(
      "div",
      { class: "scrolls", role: "group", "aria-label": t(`report.facts.${name}`), tabindex: 0 },
      h(
        "table",
        { class: "square" },
        h("caption", {}, t(`report.facts.${name}`)),
        h(
          "tbody",
          {},
          rows.map((row) => h("tr", {}, ...row.map(({ fact, written }) => cell("td", fact, written)))),
        ),
      ),
    ),
  );
  const larger = state.steps.flatMap(({ facts }) => facts).filter((fact) => !IN_SQUARES.has(fact));
  const seen = larger.filter((fact) => read(fact).standing !== "unseen");
  const legend = STANDINGS.map((standing) =>
    h(
      "li",
      {},
      h("span", { class: `fact ${standing}`, "aria-hidden": "true" }, "3+4"),
      nameStanding(standing),
    ),
  );
  return panel(
    "fact-grid",
    title,
    h("ul", { class: "legend" }, legend),
    h("div", { class: "squares" }, squares),
    h("p", { class: "hint" }, hint),
    seen.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("report.facts.larger", { seen: seen.length, all: larger.length })),
        h(
          "ul",
          { class: "larger" },
          seen.map((fact) => cell("li", fact)),
        ),
      ),
  );
}
