// How an equation is written and drawn. What it comes to is the server's to say.

import { el } from "./dom.js";

/** @typedef {import("./messages.js").Equation} Equation */

/** Such as "4 + 3". @param {Equation} equation */
export const expressionText = ({ terms, sign }) => terms.join(` ${sign} `);

/** Such as "4 + 3 = 7". @param {Equation} equation */
export const equationText = (equation) => `${expressionText(equation)} = ${equation.result}`;

/** The terms take the paints of their dots. A child is shown no number below zero.
 * @param {Equation} equation */
export function paintedEquation(equation) {
  const { terms, sign, result } = equation;
  const long = equationText(equation).length > "10 + 5 = 15".length;
  const parts = terms.flatMap((term, index) => [
    index > 0 && ` ${sign} `,
    el("span", { class: `part-${index % 3}` }, term),
  ]);
  const sides = [el("span", {}, ...parts), ...(result < 0 ? [] : [" ", el("span", {}, `= ${result}`)])];
  return el("b", { class: long ? "equation long" : "equation" }, ...sides);
}
