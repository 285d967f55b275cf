// Tells a child who is deep in a task that a round has begun, and with whom.

import { el } from "../../shared/dom.js";
import { gameOf } from "../../shared/games.js";
import { icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { avatar } from "../widgets.js";

const MOST_SHOWN = 8;

/** Lies over the round's first screen for a moment.
 * @param {import("../../shared/messages.js").TableView} view @param {number | null} player who comes first
 * @param {number} forMs @param {() => void} redraw @returns {import("../widgets.js").Part} */
export function raceSign(view, player, forMs, redraw) {
  const { game, players } = view;
  const own = players.filter(({ id }) => id === player);
  const mates = players.filter(({ id, connected }) => id !== player && connected);
  const animals = el("div", { class: "row" }, ...[...own, ...mates].slice(0, MOST_SHOWN).map(avatar));
  const emblem = icon(gameOf(view).racing ? "lightning" : "flip");
  const element = el("div", { class: "race-sign", "aria-hidden": "true" }, emblem, animals);
  const untilMs = performance.now() + forMs;
  setTimeout(redraw, forMs);
  announce(t(`child.game.${game}`));
  cue("start");
  const update = () => {
    if (performance.now() >= untilMs) element.remove();
  };
  return { element, update };
}
