// The class's own deck. It is kept while a level is played, until the teacher deletes it.

import { changeEverywhere } from "./class-settings.js";
import { change } from "./room.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

export const ownDeckOf = (/** @type {Room} */ room) => room.settings.deck ?? room.kept_deck;

/** @param {string} level */
export const playLevel = (level) =>
  change("PATCH", "", { settings: { level, deck: null } }, (room) => {
    room.kept_deck = ownDeckOf(room);
    Object.assign(room.settings, { level, deck: null });
  });

/**
 * Plays a deck that was just read, or else the kept one.
 * @param {Room} room
 * @param {import("../shared/messages.js").DeckPreview} [reading]
 */
export async function playOwnDeck(room, reading) {
  // Colours left on anywhere would refuse a deck that has none. Requests go in order.
  if (!(reading ?? ownDeckOf(room))?.has_colours) changeEverywhere({ colour: false });
  if (reading) return change("PATCH", "", { settings: { deck: reading.deck } });
  return change("PATCH", "", { own_deck: true }, (shown) => (shown.settings.deck = ownDeckOf(shown)));
}

export const deleteOwnDeck = () => change("PATCH", "", { own_deck: false });
