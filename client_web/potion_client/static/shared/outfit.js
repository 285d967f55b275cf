// Things to wear, and where a hat sits on each animal. It is loaded once somebody wears one.

import { svg } from "./dom.js";
import { INK, piece } from "./drawing.js";

/** @type {Record<string, string>} */
export const PAINTS = {
  red: "#ff5d62",
  blue: "#4aa8ff",
  green: "#3ecf72",
  yellow: "#ffcf3a",
  purple: "#b679ff",
};
const BADGES = ["wand", "heart", "balloon", "daisy", "lolly", "rocket", "moon", "gem", "kite", "cone"];
// On the rim, and clear of the marks that the pages put on an animal's right.
const BADGE_PLACE = "translate(11 52)";

/** From the picture's centre to the top of the head, then the hat's size and tilt.
 * @type {Record<string, number[]>} */
// prettier-ignore
const HEADS = {
  fox: [0, -11, 1], panda: [0, -13, 1], owl: [0, -16, 1], tiger: [0, -13, 1],
  rabbit: [0, -2, 0.9], penguin: [0, -19, 0.8], lion: [0, -14, 1], turtle: [19, -9, 0.65, 8],
  cat: [0, -12, 1], bee: [11, -7, 0.8, 15], koala: [0, -12, 1], octopus: [0, -17, 0.95],
  giraffe: [0, -15, 0.8], unicorn: [-1, -14, 0.8, -18], hedgehog: [10, -4, 0.8, 15], parrot: [-1, -18, 0.8, -12],
  dog: [0, -15, 1], butterfly: [0, -14, 0.65], bear: [0, -13, 1], fish: [9, -11, 0.8, 15],
  zebra: [0, -16, 0.9], ladybird: [0, -19, 0.7], squirrel: [11, -13, 0.7, 10], dinosaur: [6, -20, 0.75],
  frog: [0, -18, 0.8], flamingo: [9, -24, 0.6], raccoon: [0, -12, 1], starfish: [0, -14, 0.8],
  horse: [2, -16, 0.75, 10], duck: [6, -19, 0.75], deer: [0, -10, 0.85], shark: [11, -9, 0.8, 15],
  crab: [0, -19, 0.75], peacock: [0, -12, 0.65], mouse: [0, -8, 0.9], crocodile: [-11, -18, 0.75, -8],
  jellyfish: [0, -18, 0.9], bat: [0, -12, 0.8], elephant: [0, -15, 0.95], whale: [-6, -7, 0.9, -8],
  sheep: [0, -16, 1], snail: [-8, -13, 0.85, -10], chicken: [0, -15, 0.9], snake: [6, -22, 0.7],
  monkey: [0, -16, 0.95], hippo: [0, -18, 0.85], cow: [0, -16, 0.9], pig: [0, -15, 1],
};

/** A thing is a design in a paint, such as `crown-blue`. @param {string} thing */
export function partsOf(thing) {
  const [design, paint] = thing.split("-");
  return { design, paint, isBadge: BADGES.includes(design) };
}

/** @param {string} thing @param {string} transform */
function drawn(thing, transform) {
  const { design, paint } = partsOf(thing);
  const pen = { fill: PAINTS[paint], stroke: INK, "stroke-width": 1.5 };
  return svg("use", { href: `/static/art/things.svg#${design}`, "data-thing": thing, transform, ...pen });
}

/** To lay over the animal's picture. @param {string} animal @param {string[]} things */
export function wornBy(animal, things) {
  const [x, y, size, tilt = 0] = HEADS[animal] ?? HEADS.bear;
  const onHead = `translate(${32 + x} ${32 + y}) rotate(${tilt}) scale(${size})`;
  return things.map((thing) => drawn(thing, partsOf(thing).isBadge ? BADGE_PLACE : onHead));
}

/** By itself. @param {string} thing */
export const thingPicture = (thing) =>
  piece(
    "piece-thing",
    46,
    46,
    drawn(thing, partsOf(thing).isBadge ? "translate(23 23) scale(1.5)" : "translate(23 32)"),
  );
