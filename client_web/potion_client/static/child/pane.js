// One part of the glass, or all of it. It shows one screen, in its own language and at its own size.

import { el } from "../shared/dom.js";
import { playerLabel } from "../shared/pieces.js";
import { markLanguage, useCatalogue } from "../shared/text.js";
import { ignoreSlips } from "./slips.js";
import { speakFor } from "./voice.js";
import { avatar, draw, nameTag, setAttribute } from "./widgets.js";

/** @typedef {import("./widgets.js").Screen} Screen */
/** @typedef {[unknown[], () => Screen]} Choice a screen is built anew when the first of these changes */

const LOW_PX = 460;

export class Pane {
  /** @param {number} place among its neighbours, which gives it its colour */
  constructor(place) {
    this.band = el("div", { class: "band" });
    this.box = el("div", { class: "pane-box" });
    this.element = el("div", { class: "pane", "data-pane": place }, this.band, this.box);
    /** @type {import("../shared/text.js").Catalogue | null} */
    this.catalogue = null;
    this.key = "";
    /** @type {Screen | null} */
    this.screen = null;
    ignoreSlips(this.box);
    for (const type of ["pointerdown", "pointerup", "click", "keydown"])
      this.element.addEventListener(type, () => this.enter(), true);
    new ResizeObserver(() => this.fit()).observe(this.box);
  }

  /** Whatever is written or spoken from now on is this pane's. */
  enter() {
    if (this.catalogue) useCatalogue(this.catalogue);
    speakFor(this);
  }

  /** Its own `vw` and `vh`, since Safari 15.0 has no container queries. */
  fit() {
    const { clientWidth: width, clientHeight: height, style } = this.box;
    style.setProperty("--vw", `${width / 100}px`);
    style.setProperty("--vh", `${height / 100}px`);
    setAttribute(this.box, "data-shape", width <= height ? "tall" : height > LOW_PX ? "wide" : "wide low");
  }

  /** @param {{picture: string, name?: string, wears?: string[]} | undefined} child beside others, whose it is */
  label(child) {
    const name = child && playerLabel(child);
    setAttribute(this.element, "role", name ? "group" : null);
    setAttribute(this.element, "aria-label", name ?? null);
    draw(this.band, [name, child?.picture, child?.wears], () => [
      child && avatar({ picture: child.picture, wears: child.wears }),
      name && nameTag(name),
    ]);
  }

  /** @param {Choice} choice */
  show([identity, build]) {
    if (!this.catalogue) return;
    const key = JSON.stringify([this.catalogue.language, ...identity]);
    if (key === this.key) return this.screen?.update?.();
    this.clear();
    markLanguage(this.element, this.catalogue);
    this.key = key;
    this.screen = build();
    this.box.replaceChildren(this.screen.element);
    this.screen.update?.();
    // Inside the teacher's page, taking the focus would take the dealer's space bar;
    // beside another screen, another child's keys.
    const inUseElsewhere = !document.hasFocus() || document.activeElement?.closest(".screen");
    if (!inUseElsewhere) this.box.querySelector("h1")?.focus({ preventScroll: true });
  }

  clear() {
    this.screen?.close?.();
    this.screen?.element.remove();
    [this.key, this.screen] = ["", null];
  }
}
