// The whole screen: how many children it has room for, and its panes side by side.

import { el } from "../shared/dom.js";
import { markLanguage, t } from "../shared/text.js";
import { Pane } from "./pane.js";
import { setAttribute } from "./widgets.js";

const WHITEBOARD_PX = 1280;
// Each half must be at least the phone that the table fits.
const [TABLET_LONG_PX, TABLET_SHORT_PX] = [720, 480];

export class Glass {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.row = el("div", { class: "panes" });
    /** @type {Pane[]} */
    this.made = [];
    /** @type {Pane[]} */
    this.panes = [];
    this.mostSoFar = 1;
  }

  /** It never falls, so that a keyboard or a smaller window shuts nobody out. */
  get room() {
    const [width, height] = [innerWidth, innerHeight];
    const isTablet = Math.max(width, height) >= TABLET_LONG_PX && Math.min(width, height) >= TABLET_SHORT_PX;
    return (this.mostSoFar = Math.max(this.mostSoFar, isTablet ? (width >= WHITEBOARD_PX ? 4 : 2) : 1));
  }

  /** A pane keeps its place, and so its child's colour, as others come and go. @param {number} count */
  split(count) {
    if (count === this.panes.length) return this.panes;
    while (this.made.length < count) this.made.push(new Pane(this.made.length));
    for (const pane of this.panes.slice(count)) {
      pane.clear();
      pane.element.remove();
    }
    this.row.append(...this.made.slice(this.panes.length, count).map(({ element }) => element));
    this.panes = this.made.slice(0, count);
    setAttribute(this.row, "data-panes", count);
    if (!this.row.isConnected) this.root.replaceChildren(this.row);
    for (const pane of this.panes) pane.fit();
    return this.panes;
  }

  /** The page goes by the language of its first pane. */
  title() {
    const [first] = this.panes;
    if (!first?.catalogue) return;
    first.enter();
    markLanguage(document.documentElement, first.catalogue);
    if (document.title !== t("child.title")) document.title = t("child.title");
  }
}
