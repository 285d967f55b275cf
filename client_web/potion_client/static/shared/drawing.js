// The few strokes that all the pieces are drawn with.

import { svg } from "./dom.js";

export const INK = "#2b1a4a";
export const CREAM = "#fff8e7";
export const GOLD = "#ffcf4a";

/**
 * A picture that fills its parent's width. Its caller names it, so screen readers skip it.
 * @param {string} kind its class
 * @param {number} width
 * @param {number} height
 * @param {...import("./dom.js").Child} children
 */
export function piece(kind, width, height, ...children) {
  const attributes = { class: `piece ${kind}`, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", attributes, ...children);
}

/**
 * @param {string} d
 * @param {string} fill
 * @param {string} [stroke]
 * @param {number} [strokeWidth]
 */
export const shape = (d, fill, stroke, strokeWidth) =>
  svg("path", { d, fill, stroke, "stroke-width": strokeWidth });

/** @type {(d: string, stroke: string, strokeWidth: number) => SVGPathElement} */
export const line = (d, stroke, strokeWidth) => shape(d, "none", stroke, strokeWidth);

// These return path data, so that many shapes of one paint cost a single node.

/** @type {(x: number, y: number, r: number) => string} */
export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(x: number, y: number, width: number, height: number, r: number) => string} */
export function box(x, y, width, height, r) {
  const [across, down, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return (
    `M${x + r} ${y}h${across}${arc} ${r} ${r}v${down}${arc} ${-r} ${r}` +
    `h${-across}${arc} ${-r} ${-r}v${-down}${arc} ${r} ${-r}z`
  );
}

/** @type {(x: number, y: number, r: number) => string} */
export const sparkle = (x, y, r) =>
  `M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}z`;

/**
 * The shape that stands for a card's colour, centred on a point.
 * @type {(colour: string, x: number, y: number, size: number) => SVGUseElement}
 */
export const ingredient = (colour, x, y, size) =>
  svg("use", {
    href: `/static/art/shapes.svg#shape-${colour}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
