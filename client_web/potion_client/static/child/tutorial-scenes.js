// The little tables that each game is taught on. A scene is a script, so the page needs no rules.

/** @typedef {import("../shared/messages.js").PlacedPotion} Potion */
/** @typedef {import("../shared/messages.js").SeenCard} Card */
/**
 * @typedef {object} Scene
 * @property {Potion} potion
 * @property {Card[]} cards
 * @property {number[]} taps the places of the cards to tap
 * @property {string} sign what stands between those cards in the equation
 * @property {boolean} passes whether the turn ends with a pass
 */

/** @type {(number: number, colour: Potion["colour"], cards: string, taps: number[], passes?: boolean) => Scene} */
const scene = (number, colour, cards, taps, passes = false) => ({
  potion: {
    id: number,
    place: 1,
    number,
    count: taps.length,
    colour,
    points: number,
    op: "add",
    given: null,
  },
  cards: cards.split(", ").map((card, place) => {
    const [value, paint] = /** @type {[string, Card["colour"]]} */ (card.split(" "));
    return { id: number * 10 + place, place, value: Number(value), colour: paint };
  }),
  taps,
  sign: "+",
  passes,
});

/** By hand, since it is the taps that are taught. */
export const SCENES = {
  fast: [
    scene(3, "green", "1 blue, 4 red, 2 yellow, 3 red", [0, 2]),
    scene(5, "orange", "2 red, 4 blue, 1 yellow, 2 yellow", [0, 2, 3]),
  ],
  slow: [
    scene(3, "green", "1 blue, 4 red, 2 yellow, 3 red", [0, 2]),
    scene(4, "purple", "1 red, 3 yellow, 2 blue, 1 blue", [0, 2, 3]),
    scene(5, "orange", "2 red, 1 blue, 3 yellow, 1 blue", [1, 3], true),
  ],
};
