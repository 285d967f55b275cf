// Numbers to count: dots in frames of ten, filled row by row, and beyond two frames rods of ten.

import { CREAM, INK, box, circle, line, piece, shape } from "./drawing.js";
import { numeral } from "./numerals.js";

/** Two frames are as many as fit on a card or a bottle. */
const MOST_DOTS = 20;
const MOST_IN_RODS = 100;

/** @param {number} number */
export const hasCounters = (number) => number <= MOST_IN_RODS;

const RULE = "#a08fb8";

/** @type {(length: number) => number[]} */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(x: number, y: number, cell: number) => string} */
const grid = (x, y, cell) =>
  box(x, y, 5 * cell, 2 * cell, cell / 5) +
  `M${x} ${y + cell}h${5 * cell}` +
  [1, 2, 3, 4].map((column) => `M${x + column * cell} ${y}v${2 * cell}`).join("");

/**
 * The centre of the cell with this index, among frames with these top left corners.
 * @type {(corners: number[][], cell: number, index: number) => [number, number]}
 */
function centre(corners, cell, index) {
  const [x, y] = corners[Math.floor(index / 10)];
  return [x + ((index % 5) + 0.5) * cell, y + (index % 10 < 5 ? 0.5 : 1.5) * cell];
}

/** @typedef {(number: number, box: number[]) => SVGElement[]} Counters as large as fit a box: its centre and size */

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
export function counters(number, [x, y, width, height]) {
  if (number > MOST_DOTS) return rods(number, [x, y, width, height]);
  const rows = number > 10 ? 4.25 : 2;
  const cell = Math.min(width / 5, height / rows);
  const corners = range(number > 10 ? 2 : 1).map((n) => [x - 2.5 * cell, y + (n * 2.25 - rows / 2) * cell]);
  const spots = range(number).map((index) => circle(...centre(corners, cell, index), cell * 0.37));
  return [
    shape(corners.map(([left, top]) => grid(left, top, cell)).join(""), "#fff", RULE, cell / 14),
    shape(spots.join(""), INK),
  ];
}

const CELL = 20;
const MARGIN = 6;
const MOST_COUNTED = 40;
const WANTED = "#ffe38f";
const WANTED_EDGE = "#8a5a00";
const AMISS = "#d6336c";

/**
 * Parts differ in form as well as in paint, and none is the red, yellow or blue of a card.
 * @type {{paint: string, draw: (x: number, y: number) => string}[]}
 */
const LOOKS = [
  { paint: "#5b2fc0", draw: (x, y) => circle(x, y, 7) },
  { paint: "#08776e", draw: (x, y) => box(x - 6.2, y - 6.2, 12.4, 12.4, 2.5) },
  { paint: INK, draw: (x, y) => `M${x} ${y - 8}l8 8-8 8-8-8z` },
];

/**
 * A sum beside its target. The target's cells are golden; one left empty holds a dashed ring, and a dot
 * beyond them is boxed in pink. One frame is 112:52, two are 218:52, and three or four are 218:98.
 * @param {import("./messages.js").Equation} equation
 * @param {number} [target]
 */
export function dots({ terms: parts, result: sum }, target) {
  const most = Math.max(sum, target ?? 0, 1);
  if (most > MOST_COUNTED) return bars(parts, sum, target ?? sum);

  const frames = Math.ceil(most / 10);
  const [across, down] = [5 * CELL + MARGIN, 2 * CELL + MARGIN];
  const corners = range(frames).map((n) => [MARGIN + (n % 2) * across, MARGIN + Math.floor(n / 2) * down]);
  const [width, height] = [MARGIN + Math.min(frames, 2) * across, MARGIN + Math.ceil(frames / 2) * down];
  /** @type {(from: number, to: number, draw: (x: number, y: number) => string) => string} */
  const cells = (from, to, draw) =>
    range(Math.max(0, to - from))
      .map((n) => draw(...centre(corners, CELL, from + n)))
      .join("");
  /** @type {(x: number, y: number) => string} */
  const tile = (x, y) => box(x - CELL / 2, y - CELL / 2, CELL, CELL, 2);

  const wanted = target ?? sum;
  let counted = 0;
  const spots = parts.map((part, index) => {
    const { paint, draw } = LOOKS[index % LOOKS.length];
    counted += part;
    return shape(cells(counted - part, counted, draw), paint);
  });
  const missing = shape(
    cells(sum, wanted, (x, y) => circle(x, y, 6.4)),
    "#fff",
    AMISS,
    1.8,
  );
  missing.setAttribute("stroke-dasharray", "2 3.03");
  return piece(
    "piece-dots",
    width,
    height,
    shape(box(0, 0, width, height, 9), CREAM),
    shape(corners.map(([x, y]) => grid(x, y, CELL)).join(""), "#fff", RULE, 1),
    shape(cells(0, target ?? 0, tile), WANTED, WANTED_EDGE, 1.2),
    shape(cells(wanted, sum, tile), "#ffc2d6", AMISS, 3),
    ...spots,
    missing,
  );
}

/**
 * Too many to count as dots: the parts end to end, over a bar as long as the target.
 * @type {(parts: number[], sum: number, target: number) => SVGSVGElement}
 */
function bars(parts, sum, target) {
  const unit = 166 / Math.max(sum, target);
  let left = 46;
  const lengths = parts.map((part, index) => {
    left += part * unit;
    return shape(`M${left} 7v17h${-part * unit}V7z`, LOOKS[index % LOOKS.length].paint, CREAM, 1);
  });
  return piece(
    "piece-dots",
    218,
    52,
    shape(box(0, 0, 218, 52, 9), CREAM),
    ...lengths,
    shape(`M46 29v16h${target * unit}V29z`, WANTED, WANTED_EDGE, 1.2),
    numeral(sum, [24, 15.5, 34, 16]),
    numeral(target, [24, 37, 34, 16]),
  );
}
