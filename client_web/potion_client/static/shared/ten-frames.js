// Numbers to count: dots in frames of ten, filled row by row, and beyond two frames rods of ten.

import { INK, box, circle, line, shape } from "./drawing.js";

/** Two frames are as many as fit on a card or a bottle. */
export const MOST_DOTS = 20;
const MOST_IN_RODS = 100;

/** @param {number} number */
export const hasCounters = (number) => number <= MOST_IN_RODS;

/** Whether these are all whole tens, and some too large for dots. @param {number[]} numbers */
export const areTens = (numbers) =>
  Math.max(...numbers) > MOST_DOTS && numbers.every((each) => each % 10 === 0);

/** Whether a table holds a whole ten too large for dots. Beside it, 20 dots would look more than 3 rods.
 * @param {Pick<import("./messages.js").WallTable, "cards" | "potions">} view */
export const holdsTens = ({ cards, potions }) =>
  [...cards.map(({ value }) => value), ...potions.flatMap(({ number, given }) => [number, given])].some(
    (number) => areTens([number ?? 0]),
  );

/** @param {number} number @param {boolean} [tens] among which 10 and 20 are rods too */
export const hasRods = (number, tens) => number > MOST_DOTS || Boolean(tens && [10, 20].includes(number));

export const RULE = "#a08fb8";

/** @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(x: number, y: number, cell: number) => string} */
export const grid = (x, y, cell) =>
  box(x, y, 5 * cell, 2 * cell, cell / 5) +
  `M${x} ${y + cell}h${5 * cell}` +
  [1, 2, 3, 4].map((column) => `M${x + column * cell} ${y}v${2 * cell}`).join("");

/**
 * The centre of the cell with this index, among frames with these top left corners.
 * @type {(corners: number[][], cell: number, index: number) => [number, number]}
 */
export function centre(corners, cell, index) {
  const [x, y] = corners[Math.floor(index / 10)];
  return [x + ((index % 5) + 0.5) * cell, y + (index % 10 < 5 ? 0.5 : 1.5) * cell];
}

/** @typedef {(number: number, box: number[], tens?: boolean) => SVGElement[]} Counters
 *   as large as fit a box: its centre and size. Among `tens`, 10 and 20 are rods too */

/** The rods stand in fives, and the ones lie loose beside them. @type {Counters} */
function rods(number, [x, y, width, height]) {
  const [tens, columns, cube] = [Math.floor(number / 10), Math.ceil(number / 10), height / 10];
  const span = columns - (columns > 5 ? 0.5 : 1);
  const step = Math.min(2 * cube, width / (span + 1));
  const across = (/** @type {number} */ n) => x + (n + (n < 5 ? 0 : 0.5) - span / 2) * step;
  const foot = y + height / 2;
  const bars = range(tens).map((n) => box(across(n) - step * 0.36, foot - height, step * 0.72, height, 1));
  const ticks = range(tens).flatMap((n) =>
    range(9).map((k) => `M${across(n) - step * 0.2} ${foot - (k + 1) * cube}h${step * 0.4}`),
  );
  const ones = range(number % 10).map((n) =>
    circle(across(tens), foot - (n + 0.5) * cube * 1.1, cube * 0.45),
  );
  return [shape([...bars, ...ones].join(""), INK), line(ticks.join(""), "#fff", cube / 6)];
}

/** Zero is an empty frame. @type {Counters} */
export function counters(number, [x, y, width, height], tens) {
  if (hasRods(number, tens)) return rods(number, [x, y, width, height]);
  const rows = number > 10 ? 4.25 : 2;
  const cell = Math.min(width / 5, height / rows);
  const corners = range(number > 10 ? 2 : 1).map((n) => [x - 2.5 * cell, y + (n * 2.25 - rows / 2) * cell]);
  const spots = range(number).map((index) => circle(...centre(corners, cell, index), cell * 0.37));
  return [
    shape(corners.map(([left, top]) => grid(left, top, cell)).join(""), "#fff", RULE, cell / 14),
    shape(spots.join(""), INK),
  ];
}
