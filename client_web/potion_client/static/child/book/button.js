// The way into the recipe book. It is the only part of the book that every tablet loads.

import { el } from "../../shared/dom.js";
import { box, circle, CREAM, GOLD, INK, piece, shape } from "../../shared/drawing.js";
import { addTexts, inTheseWords, t } from "../../shared/text.js";
import { draw, screenElement, setAttribute, setClasses, waitingDots } from "../widgets.js";

/** @typedef {import("../net/seat.js").Seat} Seat */

export const bookArt = () =>
  piece(
    "piece-book",
    40,
    40,
    shape(box(7, 3, 27, 34, 4), "#ff8fb8", INK, 2),
    shape("M34 30v7H11a3.5 3.5 0 0 1 0-7z", CREAM, INK, 2),
    shape("M18 8v5l-5 9q-1 3 2 3h11q3 0 2-3l-5-9V8z", "#7fe3b4", INK, 1.8),
  );

export const presentArt = () =>
  piece(
    "piece-present",
    40,
    40,
    shape(box(7, 18, 26, 19, 2), "#ff6b8f", INK, 1.2),
    shape(box(4, 12, 32, 8, 2), "#ff8fb8", INK, 1.2),
    shape("M17 12h6v25h-6zM20 12C4 12 12-5 20 12 28-5 36 12 20 12z", GOLD, INK, 1.2),
    shape(circle(20, 11, 2.5), GOLD, INK, 1.2),
  );

/** It turns into a present while one waits. @param {() => Seat[]} seats @param {() => void} open
 * @returns {import("../widgets.js").Part} */
export function bookButton(seats, open) {
  const element = el("button", {
    class: "small-button",
    type: "button",
    "data-action": "book",
    onclick: open,
  });
  function update() {
    const present = seats().some(({ you }) => you?.presents);
    setClasses(element, { present });
    setAttribute(element, "aria-label", t(present ? "child.present" : "child.book"));
    draw(element, present, () => [present ? presentArt() : bookArt()]);
  }
  return { element, update };
}

let failures = 0;

/** @param {ConstructorParameters<typeof import("./book.js").Book>} parts
 * @returns {import("../widgets.js").Screen} */
export function bookScreen(...parts) {
  const [, , redraw, back] = parts;
  const element = screenElement("opening", waitingDots());
  /** @type {import("./book.js").Book | undefined} */
  let book;
  let closed = false;
  // A browser never asks again for a module that failed to come, so each try has an address of its own.
  /** @type {Promise<typeof import("./book.js")>} */
  const code = import(`./book.js?${failures}`);
  Promise.all([code.then((module) => module.styled().then(() => module)), addTexts("book")]).then(
    inTheseWords(([{ Book }]) => {
      if (closed) return;
      book = new Book(...parts);
      element.replaceChildren(book.element);
      redraw();
    }),
    () => {
      failures++;
      if (!closed) back();
    },
  );
  const close = () => {
    closed = true;
    book?.close();
  };
  return { element, update: () => book?.update(), close };
}
