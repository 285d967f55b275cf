// The way back to the teacher's page, for a game that is played on the teacher's own device.

import { el } from "../shared/dom.js";
import { icon } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { draw } from "./widgets.js";

export class WayBack {
  /** @param {string} code @param {() => void} redraw */
  constructor(code, redraw) {
    this.code = code;
    this.element = el("nav", { class: "way-back" });
    this.offered = false;
    // Such an address can be passed on to a child's tablet, which is not signed in.
    fetch("/api/rooms", { cache: "no-store" }).then(
      ({ ok }) => {
        this.offered = ok;
        redraw();
      },
      () => {},
    );
  }

  update() {
    if (!this.offered) return;
    const words = t("child.back_to_teacher");
    draw(this.element, words, () => [
      el("a", { href: `/teacher#${this.code}`, onclick: goBack }, icon("arrow-left"), words),
    ]);
    if (!this.element.isConnected) document.body.prepend(this.element);
  }
}

/** A demo has a room of its own, so only the history knows which class was open. @param {Event} event */
function goBack(event) {
  if (history.length < 2 || !document.referrer.startsWith(`${location.origin}/teacher`)) return;
  event.preventDefault();
  history.back();
}
