// The book's own pictures.

import { svg } from "../../shared/dom.js";
import { box, GOLD, INK, line, piece, shape } from "../../shared/drawing.js";

/** @typedef {import("../../shared/messages.js").Bottle} Bottle */

const BREWS = ["#74dd7f", "#ffa94d", "#c79bff", "#ff9ccb", "#7cc8ff"];
const GLASS = "M15 5v7C7 14 3 19 3 27v9q0 5 5 5h24q5 0 5-5v-9c0-8-4-13-12-15V5z";
const DROP = "M3 34q8-3 17 0t17 0v2q0 5-5 5H8q-5 0-5-5z";
const EMPTY = "#3b2a6b";

/** @param {Bottle["state"]} state @param {number} shelf its place in the book, which gives the brew its colour */
export function bottleArt(state, shelf) {
  const [brew, isFull] = [BREWS[shelf % BREWS.length], state === "full"];
  return piece(
    "piece-bottle",
    40,
    42,
    isFull && shape(box(16, 0.5, 8, 6, 1.5), "#d9985c"),
    shape(GLASS, isFull ? brew : EMPTY),
    state === "begun" && shape(DROP, brew),
    line(GLASS, isFull ? "#f1ecff" : "#9d8ad0", 1.4),
  );
}

/** @param {Bottle} bottle @param {number} shelf */
export function labelledBottle({ state, equation }, shelf) {
  const art = bottleArt(state, shelf);
  if (!equation) return art;
  const sum = equation.terms.join(equation.sign);
  const type = { "font-size": Math.min(13, 42 / sum.length), fill: state === "full" ? INK : "#e6dcff" };
  art.append(svg("text", { x: 20, y: 29, "text-anchor": "middle", "font-weight": 800, ...type }, sum));
  return art;
}

export const rosette = () =>
  piece(
    "piece-rosette",
    24,
    24,
    shape("M12 1l3.3 6.8 7.5 1-5.5 5.3 1.4 7.4L12 18l-6.7 3.5 1.4-7.4L1.2 8.8l7.5-1z", GOLD, INK, 1.2),
  );
