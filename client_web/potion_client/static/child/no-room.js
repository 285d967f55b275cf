// Shows who has to sit out a race, because the screen is too small to split between them all.

import { el } from "../shared/dom.js";
import { icon, playerLabel } from "../shared/pieces.js";
import { markLanguage, t } from "../shared/text.js";
import { avatar, draw } from "./widgets.js";

export class NoRoom {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.element = root.appendChild(el("div", { class: "no-room", role: "status" }));
  }

  /** @param {import("./net/seat.js").Seat[]} resting @param {import("./pane.js").Pane} pane whose words it uses */
  update(resting, pane) {
    if (!pane.catalogue) return;
    pane.enter();
    markLanguage(this.element, pane.catalogue);
    const children = resting.map(({ ticket: { picture = "", name } }) => ({ picture, name }));
    const words = t("child.share.no_room", { name: children.map(playerLabel).join(", ") });
    draw(this.element, words, () =>
      children.length ? [...children.map(avatar), icon("hourglass"), el("bdi", {}, words)] : [],
    );
  }
}
