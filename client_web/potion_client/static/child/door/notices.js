// Screens with one picture and at most one question.

import { el, svg } from "../../shared/dom.js";
import { cauldron, icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { speak } from "../voice.js";
import { avatar, bigButton, heading, nameTag, screenElement, waitingDots } from "../widgets.js";

/** @typedef {import("../widgets.js").Screen} Screen */
/** @typedef {import("../net/seat.js").Ticket} Ticket */

/** @type {Record<string, string>} */
const ICONS = {
  replaced: "tablet",
  locked: "lock",
  room_full: "people",
  server_full: "people",
  no_such_room: "question",
  not_approved: "lock",
  busy: "hourglass",
  unreachable: "wifi-off",
};
// These clear by themselves, so there is nothing to tap.
const PASSING = ["removed", "server_full", "busy", "unreachable"];

const OPEN_PALM =
  "M8 23v-5l-4.4-5.6a1.5 1.5 0 0 1 2.2-2L8 12.5V4.5a1.4 1.4 0 0 1 2.8 0V9V3a1.4 1.4 0 0 1 2.8 0v6V4" +
  "a1.4 1.4 0 0 1 2.8 0v5.5v-3a1.4 1.4 0 0 1 2.8 0V14q0 2.5-2.7 4.5V23";

/** Fetch the teacher. An open palm, since the pointing hand means "tap here". */
const raisedHand = () =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: OPEN_PALM, "stroke-width": 1.2 }),
  );

/** @returns {Screen} */
export const loadingScreen = () => ({
  element: screenElement(
    "loading",
    el("div", { class: "hero bob" }, cauldron(0.6)),
    heading(t("child.loading")),
  ),
});

/** @param {string} notice @param {() => void} tryAgain @returns {Screen} */
export function noticeScreen(notice, tryAgain) {
  const element = screenElement(
    "notice",
    el("div", { class: "hero sign" }, notice === "removed" ? raisedHand() : icon(ICONS[notice] ?? "warning")),
    heading(t(`child.notice.${notice}`)),
    PASSING.includes(notice) ? waitingDots() : wayOut(notice, tryAgain),
  );
  element.dataset.notice = notice;
  return { element };
}

/** @param {string} notice @param {() => void} tryAgain */
function wayOut(notice, tryAgain) {
  if (notice === "replaced") return bigButton("retake", "play", t("child.play_here"), tryAgain);
  if (notice === "no_such_room")
    return bigButton("home", "home", t("child.keypad.title"), () => location.assign("/"));
  if (notice === "not_approved") return bigButton("retry", "arrow-left", t("child.picker.another"), tryAgain);
  // An old page against a newer server needs the newer page.
  const onclick = notice === "bad_protocol" ? () => location.reload() : tryAgain;
  return bigButton("retry", "again", t("child.try_again"), onclick);
}

/** @param {Ticket} child @param {string} mark an icon's name */
function portrait({ picture, name = "" }, mark) {
  if (!picture) return el("div", { class: "hero sign" }, icon("question"));
  return el(
    "figure",
    { class: "hero" },
    el("div", { class: "marked" }, avatar({ picture }), el("span", { class: "mark" }, icon(mark))),
    el("figcaption", {}, nameTag(playerLabel({ picture, name }))),
  );
}

/** @param {(Ticket & {wears?: string[]})[]} children @param {(isMe: boolean) => void} answer @returns {Screen} */
export function whoScreen(children, answer) {
  const words = t(children.length > 1 ? "child.who.several" : "child.who.one");
  speak(words);
  const element = screenElement(
    "who",
    heading(words),
    el("div", { class: "row" }, ...children.map((child) => portrait(child, "question"))),
    el(
      "div",
      { class: "row" },
      bigButton("no", "cross", t("child.who.no"), () => answer(false)),
      bigButton("yes", "check", t("child.who.yes"), () => answer(true)),
    ),
  );
  return { element };
}

/** @param {Ticket} child @param {() => void} back @returns {Screen} */
export const askingTeacherScreen = (child, back) => ({
  element: screenElement(
    "asking",
    el("div", { class: "row" }, portrait(child, "lock"), el("div", { class: "hero sign bob" }, raisedHand())),
    heading(t("child.asking_teacher")),
    bigButton("back", "arrow-left", t("child.picker.another"), back),
  ),
});
