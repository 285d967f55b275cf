// The cauldron and its speech bubble: the one place where the table talks to the child.

import { el } from "../../shared/dom.js";
import { cauldron, icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { avatar, draw, naming, pop, setAttribute } from "../widgets.js";
import { anyBottle } from "./bubbles.js";
import { pressingBubble } from "./prompts.js";
import { isMuted, leftNow } from "./state.js";

/** @typedef {import("./state.js").TableState} TableState */

const LEVELS = 8;

export class Stage {
  /** @param {() => number} [level] for a cauldron that is not filled by its table's potions */
  constructor(level) {
    this.level = level;
    this.cauldron = el("div", { class: "cauldron" });
    this.wait = el("div", { class: "wait day", role: "img", hidden: true });
    this.race = el("div", { class: "race day", hidden: true });
    this.pot = el("div", { class: "pot" }, this.cauldron, this.wait, this.race);
    this.bubble = el("div", { class: "bubble day" });
    this.element = el("div", { class: "stage" }, this.pot, this.bubble);
  }

  /** @param {TableState} state */
  update(state) {
    const { view, race, passing } = state;
    const brewed = view.potions_total - view.potions_left - view.potions.length;
    const level = this.level?.() ?? Math.ceil((LEVELS * brewed) / Math.max(1, view.potions_total)) / LEVELS;
    draw(this.cauldron, level, () => [cauldron(0.15 + 0.85 * level)]);
    const raceOver = !race || performance.now() >= race.untilMs;
    if (this.race.hidden !== raceOver) this.race.hidden = raceOver;
    if (race) {
      draw(this.race, [race.winner.id, race.rival.id], () => [
        el("div", {}, avatar(race.winner), icon("lightning"), avatar(race.rival)),
        el("p", {}, t("child.race.title")),
      ]);
    }
    const bubble = pressingBubble(state);
    setAttribute(this.bubble, "data-kind", bubble.kind);
    draw(
      this.bubble,
      [bubble.kind, bubble.words, bubble.shows, bubble === passing?.bubble && passing.untilMs],
      () => {
        const art = el("div", { class: "art", "aria-hidden": "true" }, ...bubble.art());
        pop(art);
        return [art, el("p", {}, ...naming(bubble.words, bubble.name))];
      },
    );
  }

  /**
   * What a muted child waits for: a friend's brew, or a few seconds when everyone is muted.
   * @param {TableState} state
   */
  updateWait(state) {
    const muted = isMuted(state);
    if (this.wait.hidden === muted) this.wait.hidden = !muted;
    if (!muted) return;
    const leftMs = leftNow(state, state.view.unmute_in_ms);
    const seconds = leftMs === null ? null : Math.max(1, Math.ceil(leftMs / 1000));
    const soon = state.calm ? t("child.wait.soon") : t("child.wait.seconds", { count: seconds ?? 0 });
    const words = seconds === null ? t("child.say.muted") : soon;
    const shown = state.view.players.filter((friend) => friend.connected && !friend.muted).slice(0, 2);
    setAttribute(this.wait, "aria-label", words);
    draw(this.wait, [words, shown.map(({ id }) => id)], () => [
      el("div", {}, icon("hourglass"), seconds !== null && !state.calm && el("b", {}, seconds)),
      seconds === null && el("div", {}, ...shown.map(avatar), anyBottle()),
      el("p", {}, t(seconds === null ? "child.wait.friend" : "child.wait.soon")),
    ]);
  }
}
