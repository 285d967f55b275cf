// A brew in motion: the cards into the cauldron, then the potion to its brewer's shelf.
// It all flies beneath the cards and potions, so it hides none and catches no tap.

import { el } from "../../shared/dom.js";
import { cardFace, miniPotion } from "../../shared/pieces.js";
import { animate } from "../widgets.js";

const CARDS_MS = 520;
const CARD_GAP_MS = 70;
const POTION_MS = 1500;
const SPARKS = 7;

/** @typedef {{x: number, y: number, width: number}} Spot */

/** @param {Element} element @returns {Spot} */
export function spotOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2, width: Math.min(box.width, box.height) };
}

/** @param {{x: number, y: number}} spot @param {number} scale */
const at = ({ x, y }, scale, degrees = 0) =>
  `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale}) rotate(${degrees}deg)`;

/**
 * @param {HTMLElement} layer
 * @param {Element} art
 * @param {number} width
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function launch(layer, art, width, frames, timing) {
  const flier = el("div", { class: "flier" }, art);
  flier.style.setProperty("width", `${width}px`);
  const flight = animate(flier, frames, { fill: "both", ...timing });
  if (!flight) return;
  layer.append(flier);
  flight.onfinish = flight.oncancel = () => flier.remove();
}

/**
 * @param {{low: HTMLElement, high: HTMLElement}} layers below the cauldron, and above it
 * @param {import("../types.js").Brew} brew
 * @param {{cards: (Spot | undefined)[], pot: Spot, shelf: Spot}} spots
 * @param {import("../types.js").Look} look
 * @param {boolean} ours
 */
export function flyBrew({ low, high }, brew, { cards, pot, shelf }, look, ours) {
  const mouth = { x: pot.x, y: pot.y - pot.width * 0.22 };
  brew.cards.forEach((card, index) => {
    const from = cards[index];
    if (!from) return;
    const frames = [
      { transform: at(from, 1), opacity: 1 },
      { transform: at({ x: mouth.x, y: mouth.y - pot.width * 0.25 }, 0.55, 20), opacity: 1, offset: 0.75 },
      { transform: at(pot, 0.2, 60), opacity: 0 },
    ];
    const timing = { duration: CARDS_MS, delay: index * CARD_GAP_MS, easing: "ease-in-out" };
    launch(low, cardFace(card, look), from.width, frames, timing);
  });

  const width = pot.width * 0.62;
  const frames = [
    { transform: at(mouth, 0.1), opacity: 0 },
    { transform: at(mouth, 0.1), opacity: 0, offset: 0.36, easing: "ease-out" },
    { transform: at(mouth, 1, -8), opacity: 1, offset: 0.52 },
    { transform: at(mouth, 1, 6), opacity: 1, offset: 0.68, easing: "ease-in" },
    { transform: at(shelf, 0.4), opacity: 1, offset: 0.96 },
    { transform: at(shelf, 0.3), opacity: 0 },
  ];
  launch(high, miniPotion(brew.potion), width, frames, { duration: POTION_MS });

  for (let index = 0; ours && index < SPARKS; index++) {
    const angle = (Math.PI * (index + 0.5)) / SPARKS;
    const to = {
      x: mouth.x + Math.cos(angle) * pot.width * 0.9,
      y: mouth.y - Math.sin(angle) * pot.width * 0.7,
    };
    const burst = [
      { transform: at(mouth, 0), opacity: 1 },
      { transform: at(to, 1, 90), opacity: 1, offset: 0.7 },
      { transform: at(to, 0.4, 130), opacity: 0 },
    ];
    const timing = { duration: 700, delay: CARDS_MS, easing: "ease-out" };
    launch(high, el("span", { class: "spark" }), pot.width * 0.14, burst, timing);
  }
}

/** @param {Element} cauldron */
export function gulp(cauldron) {
  const frames = ["none", "scale(1.12, 0.88)", "scale(0.94, 1.08)", "none"].map((transform) => ({
    transform,
  }));
  animate(cauldron, frames, { duration: 420, delay: CARDS_MS - 80 });
}
