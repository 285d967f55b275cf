// A table takes its shape and its type size from the box that it fills, which may be a part of the screen.
// Container queries would do this, but Safari 15.0 has none.

import { setClasses } from "../widgets.js";

const LOW_PX = 400;

/** @param {HTMLElement} table already on the page */
export function fitToBox(table) {
  // Its own padding follows its type size, so watching the table itself would go round in a loop.
  const holder = /** @type {HTMLElement} */ (table.parentElement);
  function fit() {
    const { clientWidth: width, clientHeight: height } = holder;
    table.style.setProperty("--width", `${width}px`);
    table.style.setProperty("--height", `${height}px`);
    setClasses(table, { landscape: width > height, "low-stage": width <= height || height <= LOW_PX });
  }
  fit();
  const resizes = new ResizeObserver(fit);
  resizes.observe(holder);
  return resizes;
}
