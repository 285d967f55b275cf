// Choosing a level by its sums and its school year: for the class, for a table, for a child, or to print.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { AUTO, levelName, levelOf, levelsIn, OWN_DECK, sampleSums } from "./levels.js";
import { ownDeckOf } from "./own-deck.js";
import { hint, toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").ListedLevel} Level */
/** @typedef {import("../shared/redraw.js").Content} Content */
/**
 * @typedef {object} Picking what the picker is for, as things stand
 * @property {string} title
 * @property {string} chosen
 * @property {(id: string) => unknown} pick
 * @property {[string, string][]} first the ids and names of choices that have no sums to show, and head the picker
 * @property {boolean} pairsOnly
 * @property {(on: boolean) => unknown} [setPairsOnly] without it, the picker has no such switch
 * @property {boolean} [stepsOnly] leaves out the levels that are not on the path
 * @property {string} [warning] to be read before choosing
 */

/** @returns {[string, string]} */
export const autoChoice = () => [AUTO, levelName(AUTO)];

/** @returns {Picking["first"]} */
export const ownDeckChoice = (/** @type {Room} */ room) =>
  ownDeckOf(room) ? [[OWN_DECK, levelName(OWN_DECK)]] : [];

/**
 * @param {boolean} on
 * @param {(on: boolean) => unknown} onChange
 */
export const pairsOnlySwitch = (on, onChange) => toggle(t("teacher.levels.pairs_only"), on, onChange);

/** @param {(room: Room) => Picking | null} describe asked at each redraw; null closes the picker */
export function openLevelPicker(describe) {
  const close = openDialog((room) => {
    const picking = describe(room);
    if (!picking) return null;
    const pick = (/** @type {string} */ id) => {
      close();
      if (id !== picking.chosen) picking.pick(id);
    };
    return { title: picking.title, wide: true, body: choices({ ...picking, pick }) };
  });
}

/**
 * A button that shows a level with its sums, and leads to the picker.
 * @param {{name: string, level?: Level, pairsOnly: boolean}} shown
 * @param {() => unknown} open
 * @param {import("../shared/redraw.js").Props} [props]
 */
export const pickerButton = ({ name, level, pairsOnly }, open, props) =>
  h(
    "button",
    {
      type: "button",
      class: "button level picker-button",
      "aria-haspopup": "dialog",
      onclick: open,
      ...props,
    },
    h("span", { class: "level-words" }, h("strong", {}, name), " ", level && sampleSums(level, pairsOnly)),
    glyph("arrow-right"),
  );

/**
 * What a menu of levels would be in a form.
 * @param {string} label
 * @param {Picking} picking
 * @param {() => unknown} open
 */
export function levelField(label, { chosen, first, pairsOnly }, open) {
  const name = first.find(([id]) => id === chosen)?.[1] ?? levelName(chosen);
  return h(
    "div",
    { class: "field", role: "group", "aria-label": label },
    h("span", {}, label),
    pickerButton({ name, level: levelOf(chosen), pairsOnly }, open),
  );
}

/** @param {Picking} picking */
function choices({ chosen, pick, first, pairsOnly, setPairsOnly, stepsOnly, warning }) {
  const option = (/** @type {string} */ id, /** @type {Content} */ content, props = {}) =>
    h(
      "button",
      {
        key: id,
        type: "button",
        class: "button level",
        "aria-pressed": String(id === chosen),
        "data-first-focus": id === chosen,
        onclick: () => pick(id),
        ...props,
      },
      content,
    );
  const withSums = (/** @type {Level} */ level) =>
    option(level.id, [sampleSums(level, pairsOnly), h("span", { class: "level-name" }, level.name)]);
  const asNumber = (/** @type {Level} */ { id, name, samples }) =>
    option(id, samples[0].result, { "aria-label": name, title: name });
  const steps = levelsIn("step");
  const years = [...new Set(steps.map(({ year }) => year))];
  return h(
    "div",
    { class: "level-picker" },
    warning && h("p", { class: "notice" }, warning),
    first.length > 0 &&
      h(
        "div",
        { class: "levels first" },
        first.map(([id, name]) => option(id, name)),
        !stepsOnly && first.some(([id]) => id === AUTO) && hint(t("teacher.levels.auto_hint")),
      ),
    !stepsOnly &&
      shelf(
        t("teacher.levels.printed"),
        h("div", { class: "levels" }, levelsIn("printed").map(withSums)),
        setPairsOnly && pairsOnlySwitch(pairsOnly, setPairsOnly),
      ),
    years.map((year) =>
      shelf(
        t(`teacher.levels.year.${year}`),
        h("div", { class: "levels" }, steps.filter((step) => step.year === year).map(withSums)),
      ),
    ),
    !stepsOnly &&
      shelf(
        t("teacher.levels.numbers"),
        h("div", { class: "levels numbers" }, levelsIn("number").map(asNumber)),
      ),
    !stepsOnly && hint(t("teacher.levels.hint")),
  );
}

const shelf = (/** @type {string} */ title, /** @type {Content[]} */ ...content) =>
  h("div", { class: "level-shelf", role: "group", "aria-label": title }, h("h3", {}, title), ...content);
