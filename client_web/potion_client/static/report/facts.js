// Facts and steps, as the teacher reads them.

import { h } from "../shared/redraw.js";
import { state } from "./state.js";

export const stepName = (/** @type {string} */ id) => state.steps.find((step) => step.id === id)?.name ?? id;

/** Such as "7 − 3", from "7-3". */
export const factText = (/** @type {string} */ fact, gap = "\u00a0") =>
  fact.replace("+", `${gap}+${gap}`).replace("-", `${gap}−${gap}`);

export const factChips = (/** @type {string[]} */ facts) =>
  h(
    "ul",
    { class: "chips" },
    facts.map((fact) => h("li", {}, factText(fact))),
  );

/**
 * @param {import("../shared/messages.js").ChildProgress} child
 * @param {"secure" | "learning"} standing
 */
export const countOf = (child, standing) =>
  Object.values(child.facts).filter((each) => each === standing).length;
