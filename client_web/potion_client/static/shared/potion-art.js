// Potions, and the cauldron that they come from.

import { svg } from "./dom.js";
import { CREAM, GOLD, INK, box, circle, ingredient, line, piece, shape } from "./drawing.js";
import { numeral } from "./numerals.js";
import { MIXES, recipeRow } from "./recipe-art.js";
import { counters, hasCounters, hasRods } from "./ten-frames.js";

/** @typedef {import("./recipe-art.js").Recipe & {number: number, points: number}} Potion */

const GLASS = "#f1ecff";

/** Every bottle has its neck at x 50 to 70, and room for a number from y 67 to 113. */
const BOTTLES = {
  green: {
    glass: "M50 17v12C27 33 10 52 10 77c0 28 21 45 50 45s50-17 50-45c0-25-17-44-40-48V17z",
    liquid: "M27 42q16-7 33-2t31 0c12 9 19 22 19 37 0 28-21 45-50 45s-50-17-50-45c0-14 6-26 17-35z",
    shade: "M105 57c9 36-22 66-76 57 8 5 19 8 31 8 29 0 50-17 50-45q0-11-5-20z",
    shine: "M18 77q0-12 6-20",
    paint: "#74dd7f",
    dark: "#3fb968",
    eyes: circle(49, 50, 4) + circle(71, 50, 4),
    glints: "M50.2 48.6h.1m21.9 0h.1",
    lines: "M55 54q5 6 10 0",
  },
  orange: {
    glass: "M50 17v11C36 42 17 75 9 102q-5 20 15 20h72q20 0 15-20c-8-27-27-60-41-74V17z",
    liquid: "M40 40q10-4 20-1t20 1c12 17 25 42 31 62q5 20-15 20H24q-20 0-15-20c6-20 19-45 31-62z",
    shade: "M96 67c11 36 14 49-16 49H12q3 6 12 6h72q20 0 15-20-5-16-15-35z",
    shine: "M25 78q3-8 7-15",
    paint: "#ffa94d",
    dark: "#f2832b",
    eyes: circle(50, 49, 4) + "M55 54h10a5 5 0 0 1-10 0z",
    glints: "M51.2 47.6h.1",
    lines: "M66 50q4-5 8 0",
  },
  purple: {
    glass: "M50 17v14L30 35 8 62l12 52 12 8h56l12-8 12-52-22-27-20-4V17z",
    liquid: "M24 42q18-6 36-2t36 2l16 20-12 52-12 8H32l-12-8L8 62z",
    shade: "M96 42l8 21-11 47-8 6H23l9 6h56l12-8 12-52z",
    shine: "M19 78l-3-14 8-11",
    paint: "#c79bff",
    dark: "#a371ee",
    eyes: "M55 54h10a5 5 0 0 1-10 0z",
    glints: "",
    lines: "M45 51q4-6 8 0M67 51q4-6 8 0",
  },
  plain: {
    glass: "M50 17v14H38q-24 0-24 24v49q0 18 18 18h56q18 0 18-18V55q0-24-24-24H70V17z",
    liquid: "M17 42q22-6 43-2t43 2q3 5 3 13v49q0 18-18 18H32q-18 0-18-18V55q0-8 3-13z",
    shade: "M100 42v58q0 16-16 16H18q5 6 14 6h56q18 0 18-18V55q0-8-3-13z",
    shine: "M22 70V54",
    paint: "#ff9ccb",
    dark: "#f071ae",
    eyes: circle(49, 50, 4) + circle(71, 50, 4) + circle(60, 57, 2.6),
    glints: "M50.2 48.6h.1m21.9 0h.1",
    lines: "",
  },
};

/** @param {string | null | undefined} colour a teacher's deck may have none */
const lookOf = (colour) => BOTTLES[/** @type {keyof typeof BOTTLES} */ (colour)] ?? BOTTLES.plain;

/** @type {(down: number, parts: SVGElement[]) => SVGElement} */
const lowered = (down, parts) => svg("g", { transform: `translate(0 ${down})` }, ...parts);

/**
 * A potion that adds stands corked. One that takes away is upside down and drips, which shows at any size.
 * @type {(look: typeof BOTTLES.plain, takes: boolean, pen: number) => SVGElement[]}
 */
function flask(look, takes, pen) {
  const glass = [
    shape(look.glass, takes ? look.paint : GLASS, GLASS, 6),
    shape(takes ? look.glass : look.liquid, look.paint),
    shape(look.shade, takes ? GLASS : look.dark),
    line(look.glass, INK, pen),
    shape(box(46, 13, 28, 8, 4), GLASS, INK, pen),
  ];
  if (!takes) return [shape(box(51, 2, 18, 16, 4), "#d9985c", INK, pen), ...glass];
  const drops = "M60 106c3 6 8 9 8 14a8 7 0 0 1-16 0c0-5 5-8 8-14z";
  return [
    svg("g", { transform: "matrix(1 0 0 -.94 0 118)" }, ...glass),
    shape(drops, GLASS, GLASS, 4),
    shape(drops, look.paint, INK, 1.8),
  ];
}

/** @param {typeof BOTTLES.plain} look */
const smile = (look) => [
  shape(circle(42, 57, 3.6) + circle(78, 57, 3.6), "#ff7d93"),
  shape(look.eyes, INK),
  line(look.glints, "#fff", 2.8),
  line(look.lines, INK, 2.2),
];

/** @type {(number: number, faces: string, tens: boolean) => SVGElement[]} */
function wanted(number, faces, tens) {
  if (faces !== "dots" || !hasCounters(number)) return [numeral(number, [60, 90, 68, 46])];
  if (number <= 10 && !hasRods(number, tens))
    return [numeral(number, [60, 76, 50, 22]), ...counters(number, [60, 102.4, 62, 25])];
  return [numeral(number, [34, 90, 27, 26]), ...counters(number, [72.5, 88, 45, 39], tens)];
}

/** @param {number} points */
const starTag = (points) => [
  line("M73 19q7 4 13-2", GOLD, 1.5),
  shape("M101 3l5.6 8.2 9.6 2.8-6.1 8 .3 10-9.4-3.4-9.4 3.4 .3-10-6.1-8 9.6-2.8z", GOLD, GOLD, 4),
  numeral(points, [101, 19, 18, 11.5]),
];

/** @param {string[]} colours */
const mix = ([first, second]) => [
  shape(box(0.75, 1, 44, 26, 9), CREAM, INK, 1.5),
  ingredient(first, 12.5, 14, 21),
  ingredient(second, 33, 14, 21),
];

/**
 * @param {Potion} potion
 * @param {{colour?: boolean, faces?: string, filled?: number, tens?: boolean}} [options]
 */
export function potionFace(
  potion,
  { colour: mixing = false, faces = "both", filled = 0, tens = false } = {},
) {
  const [look, takes] = [lookOf(potion.colour), potion.op === "take"];
  const tags = [
    ...(potion.points === Math.max(1, potion.number) ? [] : starTag(potion.points)),
    ...(mixing && potion.colour ? mix(MIXES[potion.colour]) : []),
  ];
  return piece(
    "piece-potion",
    120,
    160,
    ...flask(look, takes, 2.5),
    !takes && line(look.shine, "#fff", 3.5),
    lowered(takes ? 18 : 0, smile(look)),
    lowered(takes ? -53 : 0, wanted(potion.number, faces, tens)),
    // They hang by the neck.
    lowered(takes ? 87 : 0, tags),
    recipeRow(potion, { colour: mixing, faces, filled, tens }),
  );
}

/** Without a number it is any potion at all, in no potion's colour.
 * @param {{number?: number, colour?: string | null, op?: string}} potion */
export function miniPotion({ number, colour, op }) {
  const takes = op === "take";
  const any = number === undefined;
  const look = any ? { ...BOTTLES.green, paint: "#9d94b8", dark: "#8a80a8" } : lookOf(colour);
  const glass = svg("g", { transform: "matrix(1.08 0 0 1.22 -4.8 2)" }, ...flask(look, takes, 3));
  const kind = takes ? "piece-mini upturned" : "piece-mini";
  return piece(kind, 120, 160, glass, !any && numeral(number, [60, takes ? 49 : 106, 70, 60]));
}

/** A potion just won, still open. It has a star for its number, which would pass for the one to make.
 * @param {{colour?: string | null}} potion */
export function prizeBottle({ colour }) {
  const look = lookOf(colour);
  const star = "M60 70l7 12 14 3-9 11 1 14-13-6-13 6 1-14-9-11 14-3z";
  const [, ...open] = flask(look, false, 2.5);
  return piece("piece-prize", 120, 126, ...open, ...smile(look), shape(star, GOLD, INK, 2.5));
}

export const cork = () =>
  piece(
    "piece-cork",
    40,
    40,
    shape("M7 10l4 23q9 6 18 0l4-23z", "#d9985c", INK, 2),
    shape("M7 10a13 6 0 1 0 26 0a13 6 0 1 0-26 0z", "#f3c894", INK, 2),
    line("M14 21v2M24 22h2M19 28v2M25 29h.1", "#8a5526", 2),
  );

/** @param {number} level how full it is, from 0 to 1: the brew rises behind its glass belly, then froths */
export function cauldron(level) {
  const full = Math.min(1, Math.max(0, level || 0));
  const brew = "#6ee7c0";
  const belly = { x: 60, y: 72, across: 33, down: 22 };
  const depth = 1 - 2 * Math.min(0.999, full);
  const [half, surface] = [belly.across * Math.sqrt(1 - depth ** 2), belly.y + belly.down * depth];
  const radii = `${belly.across} ${belly.down}`;
  const pane = `M27 72a${radii} 0 1 0 66 0a${radii} 0 1 0-66 0z`;
  const liquid = `M${belly.x - half} ${surface}A${radii} 0 ${Number(full > 0.5)} 0 ${belly.x + half} ${surface}z`;
  const bubbles = [
    circle(46, 17, 4),
    circle(72, 13, 5.5),
    circle(58, 6, 3),
    circle(88, 19, 3),
    circle(31, 14, 2.5),
  ];
  const froth = [36, 52, 69, 84].map((x, n) => circle(x, 44 - 10 * full, n % 3 ? 12 : 9)).join("");
  return piece(
    "piece-cauldron",
    120,
    120,
    full > 0.5 && shape(froth, brew),
    shape(bubbles.slice(0, Math.ceil(full * bubbles.length)).join(""), "#b8f7e2"),
    line(circle(12, 60, 8) + circle(108, 60, 8), GOLD, 3.5),
    line("M34 98l-6 14M86 98l6 14", "#7d68c0", 10),
    shape("M24 44C2 70 16 106 60 106s58-36 36-62z", "#5b449f", "#a995e6", 2),
    shape(pane, "#b3a4e3"),
    full > 0 && shape(liquid, brew),
    line(pane, GOLD, 2.5),
    shape(box(15, 34, 90, 12, 6), "#7d68c0", "#bdaef0", 2),
    shape(circle(48, 69, 3.6) + circle(72, 69, 3.6) + (full === 1 ? "M53 75h14a7 7 0 0 1-14 0z" : ""), INK),
    line(full === 1 ? "" : "M54 76q6 6 12 0", INK, 2.4),
    shape("M43 119q-5-7 3-14 1 5 5 6 0-9 9-14 9 5 9 14 4-1 5-6 8 7 3 14z", "#ff8a3d"),
    shape("M54 119q-2-7 6-13 8 6 6 13z", GOLD),
  );
}
