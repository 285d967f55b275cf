// The book's pages: every shelf small, and one shelf large, on which a full bottle shows its recipe.

import { el } from "../../shared/dom.js";
import { expressionText, paintedEquation } from "../../shared/equation.js";
import { dots } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { cue } from "../sound.js";
import { speakSum } from "../voice.js";
import { pop, smallButton } from "../widgets.js";
import { bottleArt, labelledBottle, rosette } from "./art.js";
import { tiles } from "./tiles.js";

/** @typedef {import("../../shared/messages.js").Shelf} Shelf */
/** @typedef {{shelf: number, from: number}} Page */

const ON_A_PAGE = 36;

/** @param {Shelf} shelf */
const fullOn = ({ bottles }) => bottles.filter(({ state }) => state === "full").length;

/** @param {Shelf} shelf */
const labelOf = (shelf) =>
  t(shelf.finished ? "book.shelf_finished" : "book.shelf", {
    sum: expressionText(shelf.sample),
    count: fullOn(shelf),
  });

/** @param {Shelf[]} shelves @param {(page: Page) => void} turnTo */
export function allShelves(shelves, turnTo) {
  const small = shelves.map((shelf, index) => {
    const bottles = shelf.bottles
      .slice(0, ON_A_PAGE)
      .map(({ state }) => el("span", {}, bottleArt(state, index)));
    const onclick = () => turnTo({ shelf: index, from: 0 });
    const isBegun = shelf.bottles.some(({ state }) => state === "begun" || state === "full");
    return el(
      "button",
      { type: "button", class: "bookshelf", "data-step": shelf.step, "aria-label": labelOf(shelf), onclick },
      tiles(isBegun ? "bottles" : "bottles ahead", bottles, 4),
      el("b", { class: "as-written" }, expressionText(shelf.sample)),
      shelf.finished && rosette(),
    );
  });
  return [tiles("bookshelves", small)];
}

/** @param {Shelf[]} shelves @param {Page} page @param {(page: Page) => void} turnTo */
export function oneShelf(shelves, page, turnTo) {
  const pages = shelves.flatMap(({ bottles }, shelf) =>
    Array.from({ length: Math.ceil(bottles.length / ON_A_PAGE) }, (_, n) => ({ shelf, from: n * ON_A_PAGE })),
  );
  const at = pages.findIndex(({ shelf, from }) => shelf === page.shelf && from === page.from);
  const turn = (/** @type {number} */ by) => () => turnTo(pages[(at + by + pages.length) % pages.length]);
  const shelf = shelves[page.shelf];
  const tally = el(
    "p",
    { class: "tally", role: "img", "aria-label": labelOf(shelf) },
    shelf.finished ? rosette() : bottleArt("full", page.shelf),
    fullOn(shelf),
  );
  const recipe = el("div", { class: "recipe day", role: "status" }, tally);

  /** @param {Shelf["bottles"][number]} bottle */
  function place(bottle) {
    const [{ state, equation }, art] = [bottle, labelledBottle(bottle, page.shelf)];
    if (!equation) return el("span", { "data-state": state }, art);
    const label = t(`book.bottle.${state}`, { sum: expressionText(equation) });
    // The answer to a sum that is still to be learnt may be the one that the task in hand asks for.
    if (state !== "full") return el("span", { "data-state": state, role: "img", "aria-label": label }, art);
    const onclick = () => {
      recipe.replaceChildren(paintedEquation(equation), dots(equation));
      pop(art);
      cue("bubbles");
      speakSum(equation);
    };
    return el("button", { type: "button", "data-state": state, "aria-label": label, onclick }, art);
  }

  return [
    tiles("bottles open-shelf", shelf.bottles.slice(page.from, page.from + ON_A_PAGE).map(place), 12),
    el(
      "div",
      { class: "under" },
      smallButton("earlier", "arrow-left", t("book.earlier"), turn(-1)),
      recipe,
      smallButton("later", "arrow-right", t("book.later"), turn(1)),
    ),
  ];
}
