// How one person of the class is shown, wherever the teacher sees them.

import { playerLabel } from "../shared/pieces.js";
import { isolate, t } from "../shared/text.js";
import { sign } from "./widgets.js";

/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

/** @type {Record<string, string>} */
const LINK_ICONS = { good: "wifi", slow: "wifi-slow", gone: "wifi-off" };

export const linkSign = (/** @type {Player} */ { link }) =>
  sign(LINK_ICONS[link], t(`teacher.link.${link}`), `link-${link}`);

/** What the art needs to name one person of the class. */
export const personOf = (/** @type {Player} */ { name, picture, teacher }) => ({
  name: name || (teacher ? t("teacher.seat.you") : ""),
  picture,
});

/** For a sentence about the child. */
export const named = (/** @type {Player} */ child) => ({
  name: isolate(playerLabel(personOf(child))),
});
