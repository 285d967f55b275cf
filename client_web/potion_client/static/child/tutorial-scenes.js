// The little tables that games and recipes are taught on. A scene is a script, so the page needs no rules.

/** @typedef {import("../shared/messages.js").PlacedPotion} Potion */
/** @typedef {import("../shared/messages.js").SeenCard} Card */
/**
 * @typedef {object} Scene
 * @property {Potion} potion
 * @property {Card[]} cards
 * @property {number[]} taps the places of the cards to tap, in the order of the equation
 * @property {boolean} passes whether the turn ends with a pass
 */

let lastId = 0;

/** @type {(number: number, colour: Potion["colour"], cards: string, taps: number[],
 *   rest?: {op?: string, given?: number, passes?: boolean}) => Scene} */
const scene = (number, colour, cards, taps, { op = "add", given, passes = false } = {}) => ({
  potion: {
    id: ++lastId,
    place: 1,
    number,
    count: taps.length,
    colour,
    points: number,
    op,
    given: given ?? null,
  },
  cards: cards.split(", ").map((card, place) => {
    const [value, paint] = /** @type {[string, Card["colour"]]} */ (card.split(" "));
    return { id: ++lastId, place, value: Number(value), colour: paint };
  }),
  taps,
  passes,
});

/** By hand, since it is the taps that are taught. They teach adding too. */
export const GAME_SCENES = {
  fast: [
    scene(3, "green", "1 blue, 4 red, 2 yellow, 3 red", [0, 2]),
    scene(5, "orange", "2 red, 4 blue, 1 yellow, 2 yellow", [0, 2, 3]),
  ],
  slow: [
    scene(3, "green", "1 blue, 4 red, 2 yellow, 3 red", [0, 2]),
    scene(4, "purple", "1 red, 3 yellow, 2 blue, 1 blue", [0, 2, 3]),
    scene(5, "orange", "2 red, 1 blue, 3 yellow, 1 blue", [1, 3], { passes: true }),
  ],
};

/** Each suits either game. @type {Record<string, Scene>} */
export const RECIPE_SCENES = {
  add_given: scene(5, "orange", "4 blue, 2 yellow, 1 red, 5 blue", [1], { given: 3 }),
  take: scene(3, "purple", "4 red, 2 yellow, 1 blue, 2 red", [0, 2], { op: "take" }),
  take_given: scene(3, "green", "1 red, 4 blue, 2 yellow, 3 red", [2], { op: "take", given: 5 }),
};
