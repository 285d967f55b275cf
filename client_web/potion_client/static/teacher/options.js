// The values of the settings that a class shares with a single table or child, with their names.

import { GAMES } from "../shared/games.js";
import { t } from "../shared/text.js";
import { numbers, seconds } from "./widgets.js";

/** @typedef {[string, string][]} Options */

export const SPEEDS_MS = [1000, 1500, 2000, 3000, 4000, 5000, 6000, 8000, 10000, 15000];

/** @returns {Options} */
export const gameOptions = () => Object.keys(GAMES).map((game) => [game, t(`teacher.game.${game}`)]);

/** @returns {Options} */
export const claimOptions = () => ["shout", "call"].map((claim) => [claim, t(`teacher.claim.${claim}`)]);

/** @returns {Options} */
export const faceOptions = () =>
  ["both", "numerals", "dots"].map((face) => [face, t(`teacher.faces.${face}`)]);

/** @param {import("../shared/messages.js").ServerInfo} server @returns {Options} */
export const languageOptions = (server) => server.languages.map(({ code, name }) => [code, name]);

/** @param {number | null} everyMs */
export const speedName = (everyMs) =>
  everyMs === null ? t("teacher.speed.by_hand") : t("teacher.speed.every", { time: seconds(everyMs) });

/**
 * @param {unknown} present
 * @returns {[number | null, string][]}
 */
export const speedOptions = (present) => [[null, speedName(null)], ...numbers(SPEEDS_MS, present, speedName)];
