// Tiles that fill their box, as large and as square as its shape allows. Safari 15.0 has no container queries.

import { el } from "../../shared/dom.js";

/** @param {string} kind its class @param {HTMLElement[]} items
 * @param {number} [least] room is left for so many, or a few would be huge */
export const tiles = (kind, items, least = 0) =>
  el("div", { class: `tiling ${kind}`, "data-least": least }, ...items);

/** Outer ones first, so that each is measured once its own box has its size. @param {HTMLElement} root */
export function keepTilesFitted(root) {
  const resizes = new ResizeObserver((changes) => {
    for (const { target } of changes) fit(/** @type {HTMLElement} */ (target));
  });
  for (const grid of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".tiling"))) {
    fit(grid);
    resizes.observe(grid);
  }
  return resizes;
}

/** @param {HTMLElement} grid */
function fit(grid) {
  const { clientWidth: width, clientHeight: height, childElementCount: count } = grid;
  const places = Math.max(1, count, Number(grid.dataset.least));
  const side = (/** @type {number} */ across) =>
    Math.min(width / across, height / Math.ceil(places / across));
  let across = 1;
  for (let tried = 2; tried <= places; tried++) if (side(tried) > side(across)) across = tried;
  grid.style.setProperty("--across", String(Math.min(across, count)));
  grid.style.setProperty("--side", `${Math.floor(side(across))}px`);
}
