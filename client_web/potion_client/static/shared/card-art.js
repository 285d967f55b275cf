// Ingredient cards, face up and face down.

import { CREAM, GOLD, box, circle, ingredient, line, piece, shape, sparkle } from "./drawing.js";
import { numeral } from "./numerals.js";
import { counters, hasCounters, hasRods } from "./ten-frames.js";

/** @typedef {{value?: number | null, colour?: string | null}} Card */

/** @type {Record<string, {rim: string, edge: string, paper: string}>} */
export const PAINTS = {
  red: { rim: "#f0484b", edge: "#a31d2b", paper: "#ffe6e0" },
  yellow: { rim: "#ffc914", edge: "#b98300", paper: "#fff5c2" },
  blue: { rim: "#3f8ff2", edge: "#1c52a8", paper: "#e0f0ff" },
};
const NEUTRAL = { rim: "#f3e6cf", edge: "#b9a388", paper: CREAM };

/** @param {{rim: string, edge: string, paper: string}} paint */
const blank = ({ rim, edge, paper }) => [
  shape(box(0, 4, 80, 96, 11), edge),
  shape(box(1.75, 1.75, 76.5, 93.5, 9.5), paper, rim, 3.5),
];

const back = () =>
  piece(
    "piece-card face-down",
    80,
    100,
    ...blank({ rim: "#a98bf5", edge: "#3d2186", paper: "#6339c8" }),
    line(box(8, 8, 64, 81, 5), "#8a66e6", 1.5),
    shape(circle(40, 49, 24), "#4c27a6"),
    shape("M35 33v9a14 14 0 1 0 10 0v-9z", "#8a66e6"),
    shape("M26 54q7-4 14 0t14 0a14 14 0 1 1-28 0z", "#ff9ccb"),
    line("M32 33h16m-13 0v9a14 14 0 1 0 10 0v-9", GOLD, 2.6),
    shape(sparkle(19, 20, 7) + sparkle(61, 77, 7) + sparkle(61, 20, 4) + sparkle(19, 77, 4), GOLD),
    shape(sparkle(40, 21, 5) + sparkle(40, 61, 5), CREAM),
  );

/**
 * @param {Card} card one without a value lies face down
 * @param {{colour?: boolean, faces?: string, tens?: boolean}} [options]
 */
export function cardFace({ value, colour }, { colour: mixing = false, faces = "both", tens = false } = {}) {
  if (value == null) return back();
  const shown = mixing && colour ? colour : null;
  const parts = layOut(value, shown, hasCounters(value) ? faces : "numerals", tens);
  return piece("piece-card", 80, 100, ...blank(shown ? PAINTS[shown] : NEUTRAL), ...parts);
}

/** @type {(value: number, colour: string | null, faces: string, tens: boolean) => SVGElement[]} */
function layOut(value, colour, faces, tens) {
  const style = { underline: value === 6 || value === 9 };
  if (faces === "numerals") {
    if (!colour) return [numeral(value, [40, 49, 62, 62], style)];
    return [ingredient(colour, 40, 21, 30), numeral(value, [40, 64, 62, 48], style)];
  }

  const two = value > 10 || hasRods(value, tens);
  const high = two ? 51 : 27;
  const top = faces === "dots" && !colour ? 48.5 - high / 2 : (two ? 90 : 88) - high;
  const frames = counters(value, [40, top + high / 2, 67.5, high], tens);
  const [middle, room] = [top / 2 + 2, two ? 27 : 45];
  if (faces === "dots") return colour ? [ingredient(colour, 40, middle, room), ...frames] : frames;
  if (!colour) return [numeral(value, [40, middle, 62, room], style), ...frames];
  return [ingredient(colour, 20, middle, 28), numeral(value, [54, middle, 37, room], style), ...frames];
}
