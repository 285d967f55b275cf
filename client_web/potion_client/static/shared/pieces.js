// The game's pieces, and what each is called. A piece is only a picture: its caller makes it a button and names it.

import { svg } from "./dom.js";
import { piece } from "./drawing.js";
import { MIXES, recipeName } from "./recipe-art.js";
import { t } from "./text.js";

export { cardFace } from "./card-art.js";
export { dots } from "./explanation-art.js";
export { icon } from "./icons.js";
export { cauldron, miniPotion, potionFace } from "./potion-art.js";

/** @typedef {{name?: string | null, picture: string}} Child */
/** @typedef {{colour: boolean, faces: import("./messages.js").Options["faces"], tens?: boolean}} Look
 *   how a room shows its pieces */

/** @type {typeof import("./outfit.js") | undefined} */
let outfit;

/** @param {string} name an animal, or a bot's robot @param {string[]} [wears] */
export function picture(name, wears = []) {
  const art = piece("piece-picture", 64, 64, svg("use", { href: `/static/art/animals.svg#${name}` }));
  const dress = (/** @type {NonNullable<typeof outfit>} */ loaded) =>
    art.append(...(outfit = loaded).wornBy(name, wears));
  if (outfit) dress(outfit);
  // If it does not come, the animal is still there.
  else if (wears.length) import("./outfit.js").then(dress, () => {});
  return art;
}

/** @param {string} colour */
const colourName = (colour) => t(`common.colour.${colour}`);

/**
 * @param {import("./card-art.js").Card} card
 * @param {{colour?: boolean}} [options]
 */
export function cardLabel({ value, colour }, { colour: mixing = false } = {}) {
  if (value == null) return t("common.card_face_down");
  if (!mixing || !colour) return t("common.card", { value });
  return t("common.card_coloured", { value, colour: colourName(colour) });
}

/**
 * @param {import("./potion-art.js").Potion} potion
 * @param {{colour?: boolean}} [options]
 */
export function potionLabel(potion, { colour: mixing = false } = {}) {
  const { number, count, given, colour, points } = potion;
  const recipe = t(`common.recipe.${recipeName(potion)}`, { count, given: given ?? "" });
  const values = { number, recipe, points: t("common.points", { count: points }) };
  if (!mixing || !colour) return t("common.potion", values);
  const [first, second] = MIXES[colour].map(colourName);
  const key = given == null ? "common.potion_coloured" : "common.potion_coloured_given";
  return t(key, { ...values, colour: colourName(colour), first, second });
}

/** @param {Child} child */
const childName = ({ name, picture }) => name || t(`picture.${picture}`);

/** @param {Child & {partner?: Child | null, bot?: string | boolean | null}} player */
export function playerLabel(player) {
  // Each robot's own name says that it is one.
  if (player.bot) return t(`picture.${player.picture}`);
  if (!player.partner) return childName(player);
  return t("common.pair", { first: childName(player), second: childName(player.partner) });
}
