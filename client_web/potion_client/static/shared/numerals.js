// Numerals drawn as pen strokes, so that they have the same school-book forms whatever fonts a tablet has.

import { svg } from "./dom.js";
import { INK } from "./drawing.js";

const HEIGHT = 56;
const PEN = 12;
const GAP = 17;

/** Each stroke is relative to its digit's top left corner. A 6 is all curve and a 9 has a straight leg. */
const STROKES = [
  "m0 28c0-17 5-28 16-28s16 11 16 28-5 28-16 28-16-11-16-28",
  "m0 11 15-11v56",
  "m1 11c4-15 30-15 30 4 0 14-19 25-30 41h31",
  "m2 6c8-10 28-8 28 7 0 9-7 14-16 14 11 0 18 5 18 14 0 18-24 19-32 8",
  "m11 0-12 39h35m-8-19v36",
  "m29 0h-23l-3 25c12-7 29-2 29 14 0 19-23 21-32 11",
  "m26 1c-17-3-26 14-26 35 0 13 6 20 16 20s16-7 16-17-7-16-15-16-15 5-17 13",
  "m0 0h32l-21 56",
  "m16 26c-19 0-19-26 0-26s19 26 0 26c-22 0-22 30 0 30s22-30 0-30",
  "m32 16a16 16 0 1 0-32 0 16 16 0 1 0 32 0q0 5-3 11l-16 29",
];

/** @param {number} digit */
const widthOf = (digit) => (digit === 1 ? 18 : 32);

/**
 * A whole number, as large as fits a box.
 * @param {number} number
 * @param {[x: number, y: number, width: number, height: number]} box its centre and its size
 * @param {{underline?: boolean}} [options] an underline tells a 6 from a 9 for a child across the table
 */
export function numeral(number, [x, y, width, height], { underline = false } = {}) {
  let path = "";
  let left = 0;
  for (const digit of Array.from(String(number), Number)) {
    path += `M${left} 0${STROKES[digit]}`;
    left += widthOf(digit) + GAP;
  }
  const [wide, high] = [left - GAP, HEIGHT + (underline ? 13 : 0)];
  const scale = Math.min(width / (wide + PEN), height / (high + PEN));
  return svg(
    "g",
    {
      fill: "none",
      stroke: INK,
      transform: `translate(${x} ${y}) scale(${scale.toFixed(3)}) translate(${-wide / 2} ${-high / 2})`,
    },
    svg("path", { d: path, "stroke-width": PEN }),
    underline && svg("path", { d: `M0 ${high + 3}h${wide}`, "stroke-width": 6 }),
  );
}
