// The child's animal, and all that it can wear. A tap puts a thing on, and another takes it off.

import { el } from "../../shared/dom.js";
import { PAINTS, partsOf, thingPicture } from "../../shared/outfit.js";
import { icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { avatar } from "../widgets.js";
import { presentArt } from "./button.js";
import { tiles } from "./tiles.js";

/** @typedef {import("../../shared/messages.js").WardrobeView} Wardrobe */

/** @param {string} thing */
export function nameOfThing(thing) {
  const { design, paint } = partsOf(thing);
  return t("book.thing", { design: t(`book.design.${design}`), paint: t(`book.paint.${paint}`) });
}

/** @param {Wardrobe} wardrobe @param {() => void} unwrap */
export function waitingPresent({ presents }, unwrap) {
  const label = t("book.unwrap", { count: presents });
  return [
    el(
      "button",
      { type: "button", class: "unwrap", "data-action": "unwrap", "aria-label": label, onclick: unwrap },
      presentArt(),
      el("span", { class: "tap-here" }, icon("hand")),
      presents > 1 && el("b", {}, presents),
    ),
  ];
}

/**
 * One tile for each design, so that a year's things fit one page. Those in several paints have a row of them.
 * @param {Wardrobe} wardrobe
 * @param {string | undefined} touched the design whose paints are offered
 * @param {string[]} fresh just unwrapped
 * @param {(thing: string, on: boolean) => void} wear
 */
export function dressingRoom(wardrobe, touched, fresh, wear) {
  const { things, wears, next_present: next } = wardrobe;
  /** @param {string[]} among @param {string | undefined} design */
  const inDesign = (among, design) => among.filter((thing) => partsOf(thing).design === design);

  /** @param {string} thing @param {string} action @param {Element} art @param {boolean} isFresh */
  function choice(thing, action, art, isFresh) {
    const on = wears.includes(thing);
    const named = { "aria-label": nameOfThing(thing), "aria-pressed": String(on), "data-action": action };
    return el(
      "button",
      {
        type: "button",
        class: isFresh ? "choice fresh" : "choice",
        ...named,
        // A new thing is on already, and its glow asks for a tap.
        onclick: () => wear(thing, isFresh || !on),
      },
      art,
      on && el("span", { class: "mark" }, icon("check")),
    );
  }

  const designs = [...new Set(things.map((thing) => partsOf(thing).design))].map((design) => {
    const [thing] = [...inDesign(wears, design), ...inDesign(things, design).reverse()];
    return choice(thing, `wear-${design}`, thingPicture(thing), inDesign(fresh, design).length > 0);
  });
  const paints = Object.keys(PAINTS)
    .map((paint) => `${touched}-${paint}`)
    .filter((thing) => things.includes(thing))
    .map((thing) => choice(thing, `paint-${thing}`, thingPicture(thing), fresh.includes(thing)));
  const worn = [playerLabel(wardrobe), ...wears.map(nameOfThing)].join(", ");
  return [
    el(
      "div",
      { class: "mirror" },
      el("div", { class: "model", role: "img", "aria-label": worn }, avatar(wardrobe)),
      el("div", { class: "paints" }, ...(paints.length > 1 ? paints : [])),
    ),
    tiles("things", next === null ? designs : [...designs, nextPresent(next)], 12),
  ];
}

/** It takes its colours from the bottom up. @param {number} near from 0 to 1 */
function nextPresent(near) {
  const percent = Math.round(near * 100);
  const label = t("book.next_present", { percent });
  const element = el(
    "span",
    { class: "next-present", role: "img", "aria-label": label },
    presentArt(),
    presentArt(),
  );
  element.style.setProperty("--left", `${100 - percent}%`);
  return element;
}
