// What a screen reader hears as the game goes on.

import { el } from "../shared/dom.js";
import { language } from "../shared/text.js";

const LINES_KEPT = 6;

/** @param {string} words */
export function announce(words) {
  const log = document.getElementById("announcements");
  if (!log) return;
  log.append(el("p", { lang: language() }, words));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}
