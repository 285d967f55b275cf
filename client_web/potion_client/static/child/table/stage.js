// The cauldron and its speech bubble: the one place where the table talks to the child.

import { el } from "../../shared/dom.js";
import { cauldron, icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { avatar, draw, pop, setAttribute } from "../widgets.js";

/** @typedef {import("./bubbles.js").Bubble} Bubble */
/** @typedef {import("../types.js").Player} Player */

const RACE_MS = 3500;
const LEVELS = 8;

export class Stage {
  constructor() {
    this.cauldron = el("div", { class: "cauldron" });
    this.wait = el("div", { class: "wait day", role: "img", hidden: true });
    this.race = el("div", { class: "race day", hidden: true });
    this.pot = el("div", { class: "pot" }, this.cauldron, this.wait, this.race);
    this.bubble = el("div", { class: "bubble day" });
    this.element = el("div", { class: "stage" }, this.pot, this.bubble);
    /** @type {{bubble: Bubble, untilMs: number} | null} */
    this.passing = null;
    this.raceUntilMs = 0;
  }

  /** The bubble that is passing by, if its time is not up. */
  get saying() {
    return this.passing && performance.now() < this.passing.untilMs ? this.passing.bubble : null;
  }

  /** @param {Bubble} bubble @param {number} forMs */
  say(bubble, forMs) {
    this.passing = { bubble, untilMs: performance.now() + forMs };
    announce(bubble.words);
  }

  /** @param {...string} kinds */
  hush(...kinds) {
    if (kinds.includes(this.passing?.bubble.kind ?? "")) this.passing = null;
  }

  /** @param {Player} winner @param {Player} rival */
  showRace(winner, rival) {
    const faces = el("div", {}, avatar(winner), icon("lightning"), avatar(rival));
    this.race.replaceChildren(faces, el("p", {}, t("child.race.title")));
    this.raceUntilMs = performance.now() + RACE_MS;
    announce(t("child.race.told", { winner: playerLabel(winner), rival: playerLabel(rival) }));
  }

  /** @param {import("../types.js").View} view @param {Bubble} bubble */
  update(view, bubble) {
    const brewed = view.potions_total - view.potions_left - view.potions.length;
    const level = Math.ceil((LEVELS * brewed) / Math.max(1, view.potions_total)) / LEVELS;
    draw(this.cauldron, level, () => [cauldron(0.15 + 0.85 * level)]);
    const raceOver = performance.now() >= this.raceUntilMs;
    if (this.race.hidden !== raceOver) this.race.hidden = raceOver;
    setAttribute(this.bubble, "data-kind", bubble.kind);
    draw(this.bubble, [bubble.kind, bubble.words, bubble === this.saying && this.passing?.untilMs], () => {
      const art = el("div", { class: "art", "aria-hidden": "true" }, ...bubble.art());
      pop(art);
      return [art, el("p", {}, bubble.words)];
    });
  }

  /**
   * What a muted child waits for: a friend's brew, or a few seconds when everyone is muted.
   * @param {boolean} muted @param {Player[]} friends who could lift it @param {number | null} leftMs
   */
  updateWait(muted, friends, leftMs) {
    if (this.wait.hidden === muted) this.wait.hidden = !muted;
    if (!muted) return;
    const seconds = leftMs === null ? null : Math.max(1, Math.ceil(leftMs / 1000));
    const words = seconds === null ? t("child.say.muted") : t("child.wait.seconds", { count: seconds });
    const shown = friends.slice(0, 2);
    setAttribute(this.wait, "aria-label", words);
    draw(this.wait, [seconds, shown.map(({ id }) => id)], () => [
      el("div", {}, icon("hourglass"), seconds !== null && el("b", {}, seconds)),
      seconds === null && el("div", {}, ...shown.map(avatar), el("span", { class: "bottle" })),
      el("p", {}, t(seconds === null ? "child.wait.friend" : "child.wait.soon")),
    ]);
  }
}
