// A potion's recipe as a row of cards: ▢ + ▢, 4 + ▢, 9 − ▢ or ▢ − ▢.

import { PAINTS } from "./card-art.js";
import { svg } from "./dom.js";
import { CREAM, GOLD, INK, box, ingredient, line, piece, shape, sparkle } from "./drawing.js";
import { numeral } from "./numerals.js";
import { counters, hasCounters } from "./ten-frames.js";

/** @typedef {{count: number, number?: number, op?: string, given?: number | null, colour?: string | null}} Recipe */

/**
 * What a label says that a potion is made of. The server judges the mix.
 * @type {Record<string, string[]>}
 */
export const MIXES = { green: ["blue", "yellow"], orange: ["red", "yellow"], purple: ["red", "blue"] };

/** As a view lists it. @param {Recipe} potion */
export const recipeName = ({ op = "add", given }) => (given == null ? op : `${op}_given`);

const SLOT = 24;

/** The place for one card. @param {boolean} filled */
export function slot(filled) {
  const outline = box(0, -15, SLOT, 30, 4.5);
  if (filled) {
    const card = [shape(outline, CREAM, GOLD, 2.5), shape(sparkle(12, 0, 8), "#6339c8")];
    return svg("g", { class: "piece-slot filled" }, ...card);
  }
  const empty = shape(outline, "#34216b", "#e4d8ff", 2);
  empty.setAttribute("stroke-dasharray", "4 4.36");
  return svg("g", { class: "piece-slot" }, empty);
}

/** @type {(given: number, width: number, colour: string | false, counted: boolean, tens: boolean) => SVGGElement} */
function givenCard(given, width, colour, counted, tens) {
  const { paper, rim } = colour ? PAINTS[colour] : { paper: CREAM, rim: INK };
  const left = colour ? 8 : 2;
  const room = width - left - (counted ? 40 : 2);
  return svg(
    "g",
    { class: "piece-given" },
    shape(box(0, -15, width, 30, 4.5), paper, rim, colour ? 3 : 1.5),
    colour && ingredient(colour, 3, -12, 17),
    numeral(given, [left + room / 2, 0, room - 3, 22]),
    ...(counted ? counters(given, [width - 21, 0, 36, 25], tens) : []),
  );
}

/** @typedef {{colour?: boolean, faces?: string, filled?: number, tens?: boolean}} Options */

/** @param {Recipe} potion @param {Options} options */
function laidOut({ count, op, given, colour }, { colour: mixing, faces, filled = 0, tens = false }) {
  const parts = Array.from({ length: count }, (_, index) => ({ art: slot(index < filled), width: SLOT }));
  if (given != null) {
    const counted = faces !== "numerals" && hasCounters(given);
    const width = counted ? 70 : 40;
    const paint = mixing && colour ? MIXES[colour][0] : false;
    const art = givenCard(given, width, paint, counted, tens);
    parts.unshift({ art, width });
  }
  const gap = 20;
  const sign = `M${-gap / 2 - 5} 0h10${op === "take" ? "" : "m-5-5v10"}`;
  let left = 0;
  const placed = parts.map(({ art, width }, index) => {
    const signs = index ? [line(sign, INK, 6.5), line(sign, CREAM, 3.5)] : [];
    for (const stroke of signs) stroke.classList.add("piece-sign");
    const part = svg("g", { transform: `translate(${left})` }, ...signs, art);
    left += width + gap;
    return part;
  });
  return { placed, wide: left - gap };
}

/** Under a bottle. @param {Recipe} potion @param {Options} options */
export function recipeRow(potion, options) {
  const { placed, wide } = laidOut(potion, options);
  const transform = `translate(60 143.5) scale(${Math.min(1, 116 / wide)}) translate(${-wide / 2})`;
  return svg("g", { transform }, ...placed);
}

/** By itself. @param {Recipe} potion @param {Options} options */
export function recipePiece(potion, options) {
  const { placed, wide } = laidOut(potion, options);
  return piece("piece-recipe", wide + 8, 42, svg("g", { transform: "translate(5 21)" }, ...placed));
}
