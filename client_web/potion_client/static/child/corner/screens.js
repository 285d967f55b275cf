// What the tablet in the corner shows between turns.

import { el } from "../../shared/dom.js";
import { cauldron, icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { confetti } from "../end.js";
import { cue } from "../sound.js";
import { speak } from "../voice.js";
import { avatar, bigButton, heading, naming, screenElement, smallButton } from "../widgets.js";

/** @typedef {import("../widgets.js").Screen} Screen */
/** @typedef {import("../../shared/messages.js").DueChild} Child */

const MINUTES = [2, 3, 5];

/** @param {() => void} setUp */
const top = (setUp) => el("header", {}, smallButton("corner", "clock", t("child.corner.open"), setUp));

/** @param {string} action @param {string} words @param {() => void} onclick */
const wordButton = (action, words, onclick) =>
  el("button", { type: "button", class: "button", "data-action": action, onclick }, words);

/** It is for a reader. All that draws a child's finger is the way back.
 * @param {(minutes: number) => void} choose @param {() => void} back @param {(() => void) | null} stop
 * @returns {Screen} */
export const setUpScreen = (choose, back, stop) => ({
  element: screenElement(
    "corner",
    heading(icon("clock"), t("child.corner.title")),
    el("p", {}, t("child.corner.explained")),
    el(
      "div",
      { class: "row" },
      ...MINUTES.map((count) =>
        wordButton(`minutes-${count}`, t("child.corner.minutes", { count }), () => choose(count)),
      ),
      stop && wordButton("stop", t("child.corner.stop"), stop),
    ),
    bigButton("retry", "arrow-left", t("child.back"), back),
  ),
});

/** @param {Child} child @param {() => void} sit @param {() => void} pass @param {() => void} setUp
 * @returns {Screen} */
export function callScreen(child, sit, pass, setUp) {
  const name = playerLabel(child);
  const words = t("child.corner.calls", { name });
  cue("turn");
  speak(words);
  const element = screenElement(
    "call",
    top(setUp),
    el("div", { class: "hero bob", "data-picture": child.picture }, avatar(child)),
    heading(el("span", {}, ...naming(words, name))),
    el(
      "div",
      { class: "row" },
      bigButton("no", "arrow-right", t("child.corner.absent"), pass),
      bigButton("yes", "check", t("child.picker.yes"), sit),
    ),
  );
  return { element };
}

/** @param {{picture: string, done: number}} child @param {Child | undefined} next @returns {Screen} */
export function thanksScreen({ picture, done }, next) {
  const words = t(next ? "child.corner.thanks" : "child.end.thanks");
  cue("fanfare");
  speak(words);
  const element = screenElement(
    "thanks",
    confetti(),
    el("div", { class: "hero" }, avatar({ picture }), el("span", { class: "mark" }, icon("star"))),
    el("p", { class: "pill" }, icon("check"), t("child.task.done", { count: done })),
    heading(words),
    next && el("div", { class: "wish" }, icon("megaphone"), icon("arrow-right"), avatar(next)),
  );
  return { element };
}

/** @param {"locked" | "empty" | "done"} why @param {() => void} setUp @returns {Screen} */
export function nobodyScreen(why, setUp) {
  const key = { locked: "child.notice.locked", empty: "child.corner.nobody", done: "child.corner.all_done" }[
    why
  ];
  const art =
    why === "done"
      ? el("div", { class: "hero" }, cauldron(1), el("span", { class: "mark" }, icon("check")))
      : el("div", { class: "hero sign" }, icon(why === "locked" ? "lock" : "people"));
  return { element: screenElement("nobody", top(setUp), art, heading(t(key))) };
}
