// What the cauldron says. Each bubble is a picture first; its words are for those who read or listen.

import { el } from "../../shared/dom.js";
import { ingredient, piece } from "../../shared/drawing.js";
import { equationText, paintedEquation } from "../../shared/equation.js";
import { cardFace, dots, icon, miniPotion, playerLabel } from "../../shared/pieces.js";
import { MIXES, recipeName, recipePiece } from "../../shared/recipe-art.js";
import { t } from "../../shared/text.js";
import { avatar, waitingDots } from "../widgets.js";
import { lookOf, potionInHand } from "./state.js";

/** @typedef {import("../../shared/pieces.js").Look} Look */
/** @typedef {import("../../shared/messages.js").TablePlayer} Player */
/** @typedef {import("../../shared/messages.js").Equation} Equation */
/** @typedef {import("../../shared/messages.js").Potion} Potion */
/** @typedef {(Element | string | false | null)[]} Art */
/** @typedef {{kind: string, words: string, name?: string, shows?: unknown, art: () => Art}} Bubble
 *   `shows` is whatever its art depends on and its words do not */

/** @param {Equation} equation */
const sum = (equation) => el("div", { class: "sum" }, paintedEquation(equation), dots(equation));

/** @param {string} name */
const sign = (name) => el("span", { class: `symbol symbol-${name}` }, icon(name));

/** The shapes that a potion still needs, as large as cards. @param {string[]} colours */
const mix = (colours) =>
  piece(
    "piece-mix",
    100,
    50,
    ...colours.map((part, n) => ingredient(part, 75 + (n - colours.length / 2) * 50, 25, 48)),
  );

/** @param {string} [op] */
export const anyBottle = (op) => el("span", { class: "bottle" }, miniPotion({ op }));

const cardBack = () => el("span", { class: "shown" }, cardFace({}));

/** @param {Player | undefined} player @param {import("../../shared/messages.js").RecentBrew} brew @param {boolean} ours
 * @returns {Bubble} */
export function brewBubble(player, { equation, potion }, ours) {
  const name = player ? playerLabel(player) : "";
  return {
    kind: ours ? "brewed" : "brew",
    name,
    words: t("child.brewed", { name, sum: equationText(equation) }),
    art: () => [player ? avatar(player) : miniPotion(potion), sum(equation)],
  };
}

/** @param {Equation} equation @returns {Bubble} */
export const lateBubble = (equation) => ({
  kind: "late",
  words: t("child.late"),
  art: () => [sign("check"), sum(equation)],
});

/** @param {import("../../shared/messages.js").Mistake} mistake @param {Look} look @returns {Bubble} */
export function mistakeBubble({ reason, number, potion, cards, equation, off_by: gap }, look) {
  const wanted = () => miniPotion(potion ?? { number });
  /** @type {(words: string, art: Bubble["art"]) => Bubble} */
  const bubble = (words, art) => ({ kind: "mistake", words, art });
  const shown = () => el("span", { class: "shown" }, ...cards.map((card) => cardFace(card, look)));

  if (reason === "sum" && equation && gap) {
    const [[have, take], details] = [equation.terms, { gap: Math.abs(gap), number }];
    const words =
      equation.result < 0
        ? t("child.wrong.not_enough", { have, take })
        : t(gap > 0 ? "child.wrong.more" : "child.wrong.less", { ...details, sum: equationText(equation) });
    return bubble(words, () => [
      el("div", { class: "near-miss" }, paintedEquation(equation), dots(equation, number)),
      wanted(),
    ]);
  }
  /** @type {(words: string, needed: () => Element) => Bubble} */
  const instead = (words, needed) =>
    bubble(words, () => [shown(), sign("cross"), el("span", { class: "takes" }, wanted(), needed())]);
  if (potion && reason === "count") {
    const words = t("child.wrong.count", { count: potion.count, shown: cards.length });
    return instead(words, () => recipePiece(potion, { ...look, faces: "numerals" }));
  }
  if (potion && reason === "colour") {
    // A given number has brought the first colour.
    const colours = MIXES[potion.colour].slice(potion.given === null ? 0 : 1);
    const words = t(`child.wrong.colour.${colours.length > 1 ? potion.colour : colours[0]}`);
    return instead(words, () => mix(colours));
  }
  if (reason === "too_slow") return bubble(t("child.wrong.too_slow"), () => [sign("hourglass"), wanted()]);
  return bubble(t("child.wrong.no_such_potion", { number }), () => [sign("question"), wanted()]);
}

/** What a potion asks, in words fit to be spoken. Plain adding needs none. @param {Potion} potion */
export function question(potion) {
  const [recipe, { number, given }] = [recipeName(potion), potion];
  return recipe === "add" ? null : t(`child.ask.${recipe}`, { number, given: given ?? "" });
}

/** @param {Potion} potion @param {boolean} racing @param {Look} look @returns {Bubble} */
export const needBubble = (potion, racing, look) => ({
  kind: "need",
  words:
    question(potion) ??
    t(racing ? "child.need.choose" : "child.need.flip", { count: potion.count, number: potion.number }),
  art: () => [recipePiece(potion, look), icon("arrow-right"), miniPotion(potion)],
});

/** @param {Player} caller @param {import("../../shared/messages.js").PlacedPotion} potion @returns {Bubble} */
export const callBubble = (caller, potion) => ({
  kind: "call",
  name: playerLabel(caller),
  words: t("child.called", { name: playerLabel(caller), number: potion.number }),
  art: () => [avatar(caller), sign("megaphone"), miniPotion(potion)],
});

/** @param {Player} player @returns {Bubble} */
export const watchBubble = (player) => ({
  kind: "watch",
  name: playerLabel(player),
  words: t("child.watch", { name: playerLabel(player) }),
  art: () => [sign("eye"), avatar(player)],
});

/** @param {string} words @returns {Bubble} */
export const waitBubble = (words) => ({ kind: "wait", words, art: () => [sign("hourglass")] });

/** @satisfies {Record<string, (bottle: Element, recipe: Element) => Art>} */
const PLAIN = {
  heard: () => [sign("megaphone"), waitingDots()],
  unheard: () => [sign("wifi-slow"), waitingDots()],
  how_to_shout: (bottle, recipe) => [recipe, icon("arrow-right"), bottle],
  how_to_call: (bottle, recipe) => [bottle, icon("arrow-right"), recipe],
  how_to_flip: (_, recipe) => [sign("hand"), cardBack(), icon("arrow-right"), recipe],
  brew_flip_or_pass: (bottle) => [bottle, icon("question"), cardBack(), icon("question"), sign("pass")],
  brew_or_pass: (bottle) => [bottle, icon("question"), sign("pass")],
  remember: () => [sign("eye"), sign("flip")],
  // No recipe: the page does not know which potion is hiding, and must not point at another.
  held: (bottle) => [sign("eye"), icon("question"), bottle],
  muted: (bottle) => [sign("mute"), sign("people"), bottle],
  too_many: (bottle, recipe) => [recipe, icon("arrow-right"), bottle],
  gone: (bottle) => [sign("lightning"), bottle],
};

/** @param {keyof typeof PLAIN} kind @param {import("./state.js").TableState} state @returns {Bubble} */
export function plainBubble(kind, state) {
  const potion = potionInHand(state);
  const { count, op, given, colour } = potion ?? { count: 2 };
  // A lesson has but one potion, so its hint can name it.
  const only = state.guide && potion;
  const bottle = () => (only ? el("span", { class: "bottle" }, miniPotion(only)) : anyBottle(op));
  const look = lookOf(state);
  const recipe = { count, op, given, colour: given == null ? null : colour };
  return {
    kind,
    words: t(`child.say.${kind}`),
    shows: [recipe, look, only],
    art: () => PLAIN[kind](bottle(), recipePiece(recipe, { ...look, filled: count })),
  };
}
