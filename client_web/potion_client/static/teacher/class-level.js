// The class's level on the start screen: the printed game's at one click, and all others behind the picker.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { changeRule } from "./class-settings.js";
import { autoChoice, openLevelPicker, ownDeckChoice, pickerButton } from "./level-picker.js";
import { classLevel, levelName, levelOf, levelsIn, OWN_DECK, playsThrees } from "./levels.js";
import { playLevel, playOwnDeck } from "./own-deck.js";
import { changeSettings } from "./room.js";
import { choice, hint } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

/** @param {Room} room */
export function levelChoice(room) {
  const chosen = classLevel(room);
  const { pairs_only: pairsOnly } = room.settings;
  const printed = levelsIn("printed").map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const atHand = [...printed, ...ownDeckChoice(room)];
  const picked = !atHand.some(([id]) => id === chosen);
  const shown = picked
    ? { name: levelName(chosen), level: levelOf(chosen), pairsOnly }
    : { name: t("teacher.levels.more"), pairsOnly };
  return h(
    "div",
    { class: "class-level" },
    choice("level", t("teacher.setup.level"), atHand, chosen, (id) => choose(room, id)),
    pickerButton(shown, openPicker, { "aria-current": picked && "true" }),
    pairsOnly && playsThrees(room) && hint(t("teacher.levels.pairs_only")),
  );
}

const openPicker = () =>
  openLevelPicker((room) => ({
    title: t("teacher.levels.for_class"),
    chosen: classLevel(room),
    pick: (id) => choose(room, id),
    first: [...ownDeckChoice(room), autoChoice()],
    pairsOnly: room.settings.pairs_only,
    setPairsOnly: (pairs_only) => changeSettings({ pairs_only }),
  }));

const choose = (/** @type {Room} */ room, /** @type {string} */ id) =>
  changeRule(room, "level", id, id === OWN_DECK ? playOwnDeck(room) : playLevel(id));
