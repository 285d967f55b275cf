// An equation as things to count, beside the number that it should have made.

import { CREAM, INK, box, circle, line, piece, shape } from "./drawing.js";
import { numeral } from "./numerals.js";
import { RULE, areTens, centre, grid, range } from "./ten-frames.js";

/** @typedef {(x: number, y: number) => string} Mark path data about a cell's centre */

const CELL = 20;
const MARGIN = 6;
const MOST_COUNTED = 40;
const WANTED = "#ffe38f";
const WANTED_EDGE = "#8a5a00";
const AMISS = "#d6336c";
const GONE = "#cdb8ff";

/** None is the red, yellow or blue of a card. */
const PAINTS = ["#5b2fc0", "#08776e", INK];

/** @type {(wide: number, high: number, r: number) => Mark} */
const block = (wide, high, r) => (x, y) => box(x - wide / 2, y - high / 2, wide, high, r);

/** @type {(across: number, down: number) => Mark} */
const cross = (across, down) => (x, y) =>
  `M${x - across} ${y - down}L${x + across} ${y + down}M${x + across} ${y - down}L${x - across} ${y + down}`;

/** A frame holds ten dots, or ten rods. The parts of a sum of dots differ in form as well as in paint. */
const DOTS = {
  worth: 1,
  centre: /** @type {(corners: number[][], n: number) => number[]} */ (
    (corners, n) => centre(corners, CELL, n)
  ),
  frame: /** @type {Mark} */ ((x, y) => grid(x, y, CELL)),
  tile: block(CELL, CELL, 2),
  parts: /** @type {Mark[]} */ ([
    (x, y) => circle(x, y, 7),
    block(12.4, 12.4, 2.5),
    (x, y) => `M${x} ${y - 8}l8 8-8 8-8-8z`,
  ]),
  ticks: /** @type {Mark} */ (() => ""),
  cross: cross(6, 6),
};

/** @type {typeof DOTS} */
const RODS = {
  worth: 10,
  centre(corners, n) {
    const [x, y] = corners[Math.floor(n / 10)];
    return [x + ((n % 10) + 0.5) * 10, y + CELL];
  },
  frame: (x, y) => `${box(x, y, 100, 40, 2)}M${x + 50} ${y}v40`,
  tile: block(10, 40, 1),
  parts: [block(5.6, 35, 1)],
  ticks: (x, y) => `M${x - 2} ${y - 14}${"h4m-4 3.5".repeat(9)}`,
  cross: cross(3.4, 5.5),
};

/** @param {string} d */
function dashed(d) {
  const outline = shape(d, "#fff", AMISS, 1.8);
  outline.setAttribute("stroke-dasharray", "2 3.03");
  return outline;
}

/**
 * The target's cells are golden; one left empty holds a dashed ring, and a dot beyond them is boxed in pink.
 * What is taken away is crossed out, and in pink if it should have stayed.
 * Where there is no dot left to take, a pink cell holds a dashed ring.
 * One frame is 112:52, two are 218:52, and three or four are 218:98.
 * @param {import("./messages.js").Equation} equation
 * @param {number} [target]
 */
export function dots(equation, target) {
  const numbers = [equation.result, target ?? 0, ...equation.terms];
  const unit = areTens(numbers) ? RODS : DOTS;
  const [made, golden, ...terms] = numbers.map((each) => each / unit.worth);
  const most = Math.max(made, golden, ...terms, 1);
  if (most > MOST_COUNTED) return bars(equation, target ?? equation.result);

  const frames = Math.ceil(most / 10);
  const [across, down] = [5 * CELL + MARGIN, 2 * CELL + MARGIN];
  const corners = range(frames).map((n) => [MARGIN + (n % 2) * across, MARGIN + Math.floor(n / 2) * down]);
  const [width, height] = [MARGIN + Math.min(frames, 2) * across, MARGIN + Math.ceil(frames / 2) * down];
  /** @type {(from: number, to: number, mark: Mark) => string} */
  const cells = (from, to, mark) =>
    range(Math.max(0, to - from))
      .map((n) => {
        const [x, y] = unit.centre(corners, from + n);
        return mark(x, y);
      })
      .join("");

  const takes = equation.sign === "−";
  const [left, drawn] = [Math.max(0, made), takes ? terms[0] : made];
  const wanted = target === undefined ? left : golden;
  // Too few to take from is the whole story, so the target stays out of it.
  const [shown, reach] = made < 0 ? [0, terms[1]] : [golden, drawn];
  const missed = Math.max(left, Math.min(shown, drawn));
  let counted = 0;
  const spots = (takes ? [left] : terms).map((part, index) => {
    counted += part;
    return shape(cells(counted - part, counted, unit.parts[index % unit.parts.length]), PAINTS[index % 3]);
  });
  return piece(
    "piece-dots",
    width,
    height,
    shape(box(0, 0, width, height, 9), CREAM),
    shape(corners.map(([x, y]) => unit.frame(x, y)).join(""), "#fff", RULE, 1),
    shape(cells(0, shown, unit.tile), WANTED, WANTED_EDGE, 1.2),
    shape(
      cells(wanted, left, unit.tile) + cells(left, missed, unit.tile) + cells(drawn, reach, unit.tile),
      "#ffc2d6",
      AMISS,
      3 - unit.worth / 6,
    ),
    ...spots,
    shape(cells(left, drawn, unit.parts[0]), GONE),
    line(cells(0, drawn, unit.ticks), "#fff", 0.6),
    dashed(cells(drawn, Math.max(shown, reach), unit.parts[0])),
    missed > left && crossing(cells(left, missed, unit.cross), AMISS),
    takes && crossing(cells(missed, drawn, unit.cross)),
  );
}

/** @param {string} d @param {string} [paint] if not that of the term that is taken */
function crossing(d, paint = PAINTS[1]) {
  const crosses = line(d, paint, 2.2);
  crosses.setAttribute("class", "crossed-out");
  return crosses;
}

/**
 * Too many to count: the parts end to end, over a bar as long as the target.
 * @type {(equation: import("./messages.js").Equation, target: number) => SVGSVGElement}
 */
function bars({ terms, sign, result }, target) {
  const [takes, unit] = [sign === "−", 166 / Math.max(result, target, ...terms)];
  const left = Math.max(0, result);
  /** @type {(from: number, to: number) => string} */
  const bar = (from, to) => `M${46 + from * unit} 7v17H${46 + to * unit}V7z`;
  let counted = 0;
  const lengths = (takes ? [left, terms[0] - left] : terms).map((part, index) => {
    counted += part;
    return shape(bar(counted - part, counted), takes && index ? GONE : PAINTS[index % 3], CREAM, 1);
  });
  const half = ((terms[0] - left) * unit) / 2;
  return piece(
    "piece-dots",
    218,
    52,
    shape(box(0, 0, 218, 52, 9), CREAM),
    ...lengths,
    takes && half > 0 && crossing(cross(half, 7)(46 + left * unit + half, 15.5)),
    result < 0 ? dashed(bar(terms[0], terms[1])) : numeral(result, [24, 15.5, 34, 16]),
    shape(`M46 29v16h${target * unit}V29z`, WANTED, WANTED_EDGE, 1.2),
    numeral(target, [24, 37, 34, 16]),
  );
}
