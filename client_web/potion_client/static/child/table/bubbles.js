// What the cauldron says. Each bubble is a picture first; its words are for those who read or listen.

import { el } from "../../shared/dom.js";
import { ingredient, piece } from "../../shared/drawing.js";
import { equationText, paintedEquation } from "../../shared/equation.js";
import { cardFace, dots, icon, miniPotion, playerLabel } from "../../shared/pieces.js";
import { MIXES } from "../../shared/recipe-art.js";
import { t } from "../../shared/text.js";
import { avatar, waitingDots } from "../widgets.js";

/** @typedef {import("../../shared/pieces.js").Look} Look */
/** @typedef {import("../../shared/messages.js").TablePlayer} Player */
/** @typedef {import("../../shared/messages.js").Equation} Equation */
/** @typedef {{kind: string, words: string, name?: string, art: () => (Element | string | false | null)[]}} Bubble */

/** @param {Equation} equation */
const sum = (equation) => el("div", { class: "sum" }, paintedEquation(equation), dots(equation));

/** @param {number} count @param {string} kind */
const slots = (count, kind) =>
  el("span", { class: `slots ${kind}` }, ...Array.from({ length: count }, () => el("span")));

/** @param {string} name */
const sign = (name) => el("span", { class: `symbol symbol-${name}` }, icon(name));

/** The two shapes on a potion's label, as large as cards. @param {string} colour */
const mix = (colour) =>
  piece(
    "piece-mix",
    100,
    50,
    ...MIXES[colour].map((part, index) => ingredient(part, 25 + index * 50, 25, 48)),
  );

const bottle = () => el("span", { class: "bottle" });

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
    const details = { sum: equationText(equation), gap: Math.abs(gap), number };
    const words = t(gap > 0 ? "child.wrong.more" : "child.wrong.less", details);
    return bubble(words, () => [
      el("div", { class: "near-miss" }, paintedEquation(equation), dots(equation, number)),
      wanted(),
    ]);
  }
  if (potion && (reason === "count" || reason === "colour")) {
    const words =
      reason === "count"
        ? t("child.wrong.count", { count: potion.count, shown: cards.length })
        : t(`child.wrong.colour.${potion.colour}`);
    const needed = () => (reason === "count" ? slots(potion.count, "open") : mix(String(potion.colour)));
    return bubble(words, () => [shown(), sign("cross"), el("span", { class: "takes" }, wanted(), needed())]);
  }
  if (reason === "too_slow") return bubble(t("child.wrong.too_slow"), () => [sign("hourglass"), wanted()]);
  return bubble(t("child.wrong.no_such_potion", { number }), () => [sign("question"), wanted()]);
}

/** @param {import("../../shared/messages.js").PlacedPotion} potion @param {boolean} racing @returns {Bubble} */
export const needBubble = (potion, racing) => ({
  kind: "need",
  words: t(racing ? "child.need.choose" : "child.need.flip", { count: potion.count, number: potion.number }),
  art: () => [slots(potion.count, "open"), icon("arrow-right"), miniPotion(potion)],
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

/** @satisfies {Record<string, Bubble["art"]>} */
const PLAIN = {
  heard: () => [sign("megaphone"), waitingDots()],
  unheard: () => [sign("wifi-slow"), waitingDots()],
  how_to_shout: () => [slots(2, "full"), icon("arrow-right"), bottle()],
  how_to_call: () => [bottle(), icon("arrow-right"), slots(2, "full")],
  how_to_flip: () => [sign("hand"), icon("arrow-right"), cardBack()],
  brew_flip_or_pass: () => [bottle(), icon("question"), cardBack(), icon("question"), sign("pass")],
  brew_or_pass: () => [bottle(), icon("question"), sign("pass")],
  remember: () => [sign("eye"), sign("flip")],
  held: () => [sign("eye"), slots(2, "full"), bottle()],
  muted: () => [sign("mute"), sign("people"), bottle()],
  too_many: () => [slots(3, "full"), icon("arrow-right"), bottle()],
  gone: () => [sign("lightning"), bottle()],
};

/** @param {keyof typeof PLAIN} kind @returns {Bubble} */
export const plainBubble = (kind) => ({ kind, words: t(`child.say.${kind}`), art: PLAIN[kind] });
