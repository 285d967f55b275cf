// The hand that points at what to tap next. While it guides, no other piece answers.

import { el } from "../../shared/dom.js";
import { icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { wiggle } from "../widgets.js";

export class Pointer {
  /** @param {HTMLElement} table @param {import("./state.js").TableState} state */
  constructor(table, state) {
    this.element = el("span", { class: "pointer" }, icon("hand"));
    /** @type {HTMLElement | undefined} */
    this.button = undefined;
    /** @param {Event} event */
    const guard = (event) => {
      const piece = state.guide && event.target instanceof Element && event.target.closest("[data-piece]");
      if (!piece || piece === this.button) return;
      if (event.type === "pointerdown") wiggle(this.element);
      event.stopPropagation();
    };
    for (const type of ["pointerdown", "pointerup", "click"]) table.addEventListener(type, guard, true);
  }

  /** @param {HTMLElement | undefined} button */
  update(button) {
    if (button === this.button) return;
    this.button?.classList.remove("pointed");
    this.element.remove();
    this.button = button;
    if (!button) return;
    button.classList.add("pointed");
    button.append(this.element);
    announce(t("child.tutorial.tap", { piece: button.getAttribute("aria-label") ?? t("child.pass") }));
  }
}
