// The server's list of levels, and which of them a class plays.

import { api } from "../shared/api.js";
import { expressionText } from "../shared/equation.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";

/** @typedef {import("../shared/messages.js").ListedLevel} Level */
/** @typedef {import("../shared/messages.js").TeacherView} Room */

/** Stands for the class's own deck wherever a level is chosen. */
export const OWN_DECK = "own";

/** The level that suits each table to its children, and the step that follows what a child knows. */
export const AUTO = "auto";

/** @type {Level[]} */
let levels = [];

/** Their names come in the page's language, so a change of language loads them again. */
export async function loadLevels() {
  ({ levels } = await api("GET", `/api/levels?language=${language()}`));
}

export const levelsIn = (/** @type {Level["group"]} */ group) =>
  levels.filter((level) => level.group === group);

export const levelOf = (/** @type {string | undefined} */ id) => levels.find((level) => level.id === id);

export const classLevel = (/** @type {Room} */ { settings }) => (settings.deck ? OWN_DECK : settings.level);

/** @param {string} id */
export function levelName(id) {
  if (id === OWN_DECK) return t("teacher.deck.own");
  return id === AUTO ? t("teacher.level.auto") : (levelOf(id)?.name ?? id);
}

export const hasThrees = (/** @type {string | undefined} */ id) => Boolean(levelOf(id)?.has_threes);

/** Whether "pairs only" would change what any table plays. */
export const playsThrees = (/** @type {Room} */ room) =>
  hasThrees(classLevel(room)) || room.tables.some(({ own }) => hasThrees(own.level));

/**
 * A level's sample sums, without their results.
 * @param {Level} level
 * @param {boolean} pairsOnly
 */
export const sampleSums = ({ samples }, pairsOnly) =>
  h(
    "span",
    { class: "samples", translate: "no" },
    samples
      .filter(({ terms }) => !pairsOnly || terms.length === 2)
      .map((sum) => [h("span", {}, expressionText(sum)), " "]),
  );
