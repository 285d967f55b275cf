// Small parts that the child's screens share.

import { el } from "../shared/dom.js";
import { icon, picture } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { soundIsAllowed, soundIsOn, toggleSound } from "./sound.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [update] called once a frame when anything has changed
 * @property {() => void} [close]
 */

/** @typedef {{element: HTMLElement, update: () => void}} Part */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills a holder afresh only when what it shows has changed.
 * @param {Element} holder
 * @param {unknown} shows anything that JSON can hold
 * @param {() => (Node | string | false | null | undefined)[]} build
 */
export function draw(holder, shows, build) {
  const key = JSON.stringify(shows);
  if (drawn.get(holder) === key) return;
  drawn.set(holder, key);
  holder.replaceChildren(...build().flatMap((child) => child || []));
}

/** Writing the same value again would still cost a style pass.
 * @param {Element} element @param {string} name @param {string | number | boolean | null} value */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @param {Element} element @param {Record<string, unknown>} classes */
export function setClasses(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, Boolean(on));
}

/** @typedef {{picture: string, wears?: string[]}} Animal */

/** @param {Animal & {partner?: Animal | null, bot?: string | null}} player */
export const avatar = ({ picture: name, wears, partner, bot }) =>
  el(
    "span",
    { class: `avatar${partner ? " two" : ""}${bot ? " bot" : ""}` },
    picture(name, wears),
    partner && picture(partner.picture, partner.wears),
    bot && el("span", { class: "bot-mark" }, icon("gear")),
  );

/**
 * A big button that its picture explains. The words are for those who read, and for screen readers.
 * @param {string} action names it for styles and tests
 * @param {string | Element} art an icon's name, or a picture
 * @param {string} label
 * @param {() => void} onclick
 */
export const bigButton = (action, art, label, onclick) =>
  el(
    "button",
    { class: "big-button", type: "button", "data-action": action, onclick },
    el("span", { class: "disc" }, typeof art === "string" ? icon(art) : art),
    el("span", { class: "words" }, label),
  );

/** @param {string} action @param {string} iconName @param {string} label @param {() => void} onclick */
export const smallButton = (action, iconName, label, onclick) =>
  el(
    "button",
    { class: "small-button", type: "button", "data-action": action, "aria-label": label, onclick },
    icon(iconName),
  );

/** A screen in two: the child's own animal in one half, and room for a friend in the other. @param {Animal} child */
export const shareArt = (child) =>
  el(
    "span",
    { class: "halves" },
    el("span", {}, picture(child.picture)),
    el("span", {}, icon("person-plus")),
  );

/** This tablet's own switch. It goes while the teacher has silenced the class. */
export function soundSwitch() {
  const element = smallButton("sound", "sound", t("child.sound"), () => {
    toggleSound();
    update();
  });
  function update() {
    element.classList.toggle("gone", !soundIsAllowed());
    setAttribute(element, "aria-pressed", soundIsOn());
    draw(element, soundIsOn(), () => [icon(soundIsOn() ? "sound" : "sound-off")]);
  }
  update();
  return { element, update };
}

/** The server's sentences are in few languages, so the one that children often meet has the page's own words.
 * @param {import("../shared/messages.js").Complaint} complaint */
export const complaintText = ({ error, message }) =>
  error === "teacher_starts" ? t("child.lobby.waiting") : message;

export const waitingDots = () => el("div", { class: "waiting-dots" }, el("span"), el("span"), el("span"));

/** A name may be long, and in any script. @param {string} name */
export const nameTag = (name) => el("bdi", { class: "name" }, name);

/** A sentence in parts, so that a long name is shortened and the rest is not.
 * @param {string} words @param {string} [name] */
export function naming(words, name) {
  const at = name ? words.indexOf(name) : -1;
  return name && at >= 0 ? [words.slice(0, at), nameTag(name), words.slice(at + name.length)] : [words];
}

/** @param {string} name @param {...import("../shared/dom.js").Child} children */
export const screenElement = (name, ...children) =>
  el("div", { class: `screen ${name}`, "data-screen": name }, ...children);

/** Takes the focus when its screen opens. @param {...import("../shared/dom.js").Child} children */
export const heading = (...children) => el("h1", { tabindex: -1 }, ...children);

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} frames of transform and opacity only, which cost the main thread nothing
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, frames, timing) {
  return stillness.matches ? undefined : element?.animate(frames, timing);
}

/** Draws the eye. Give it a button's picture, never the button: targets stay still.
 * @param {Element | null | undefined} element */
export function wiggle(element) {
  const frames = [0, -6, 6, -4, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
  animate(element, frames, { duration: 380 });
}

/** @param {Element | null | undefined} element */
export function pop(element) {
  animate(element, [{ transform: "scale(0.82)" }, { transform: "none" }], {
    duration: 180,
    easing: "ease-out",
  });
}
