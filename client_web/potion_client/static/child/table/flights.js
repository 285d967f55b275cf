// A brew in motion: the cards into the cauldron, then the potion to its brewer's shelf.
// It all flies beneath the cards and potions, so it hides none and catches no tap.

import { el } from "../../shared/dom.js";
import { miniPotion } from "../../shared/pieces.js";
import { animate } from "../widgets.js";

const CARD_MS = 480;
const CARD_GAP_MS = 60;
const POTION_MS = 950;

/** @typedef {{x: number, y: number, width: number}} Spot */

/** In the layer's own pixels, since a table may be shown small.
 * @param {Element} element @param {Element} layer @returns {Spot} */
function spotOf(element, layer) {
  const [{ left, top, width, height }, box] = [element, layer].map((each) => each.getBoundingClientRect());
  const scale = box.width / layer.clientWidth || 1;
  return {
    x: (left - box.left + width / 2) / scale,
    y: (top - box.top + height / 2) / scale,
    width: Math.min(width, height) / scale,
  };
}

/** @param {{x: number, y: number}} spot @param {number} scale */
const at = ({ x, y }, scale, degrees = 0) =>
  `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale}) rotate(${degrees}deg)`;

/**
 * Settles when the flight is over, which with reduced motion is at once.
 * @param {HTMLElement} layer
 * @param {Node} art
 * @param {number} width
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
async function launch(layer, art, width, frames, timing) {
  const flier = el("div", { class: "flier" }, art);
  flier.style.setProperty("width", `${width}px`);
  const flight = animate(flier, frames, { fill: "both", ...timing });
  if (!flight) return;
  layer.append(flier);
  await new Promise((resolve) => (flight.onfinish = flight.oncancel = resolve));
  flier.remove();
}

/**
 * Call it while the brewed cards are still drawn. Settles when the potion has landed.
 * @param {HTMLElement} layer
 * @param {{cards: Element[], cauldron: Element, shelf: Element}} ends the cards' faces, and where things land
 * @param {import("../../shared/messages.js").PlacedPotion} potion
 * @param {boolean} ours
 */
export async function flyBrew(layer, ends, potion, ours) {
  const [pot, shelf, ...starts] = [ends.cauldron, ends.shelf, ...ends.cards].map((end) => spotOf(end, layer));
  const mouth = { x: pot.x, y: pot.y - pot.width * 0.22 };
  const above = { x: pot.x, y: pot.y - pot.width * 0.45 };
  await Promise.all(
    starts.map((from, index) => {
      const frames = [
        { transform: at(from, 1), opacity: 1 },
        { transform: at(above, 0.55, 20), opacity: 1, offset: 0.75 },
        { transform: at(mouth, 0.15, 60), opacity: 0 },
      ];
      const timing = { duration: CARD_MS, delay: index * CARD_GAP_MS, easing: "ease-in-out" };
      const art = ends.cards[index].firstChild;
      return art && launch(layer, art.cloneNode(true), from.width, frames, timing);
    }),
  );

  if (!layer.isConnected) return;
  const gulp = ["none", "scale(1.12, 0.88)", "scale(0.94, 1.08)", "none"].map((transform) => ({ transform }));
  animate(ends.cauldron, gulp, { duration: 380 });
  if (ours) {
    const burst = [
      { transform: at(mouth, 0.1), opacity: 1 },
      { transform: at(mouth, 1, 25), opacity: 1, offset: 0.7 },
      { transform: at(mouth, 1.15, 35), opacity: 0 },
    ];
    launch(layer, el("span", { class: "sparks" }), pot.width * 1.3, burst, {
      duration: 650,
      easing: "ease-out",
    });
  }
  const frames = [
    { transform: at(mouth, 0.1), opacity: 0, easing: "ease-out" },
    { transform: at(mouth, 1, -8), opacity: 1, offset: 0.25 },
    { transform: at(mouth, 1, 6), opacity: 1, offset: 0.5, easing: "ease-in" },
    { transform: at(shelf, 0.35), opacity: 1 },
  ];
  await launch(layer, miniPotion(potion), pot.width * 0.62, frames, { duration: POTION_MS });
}
