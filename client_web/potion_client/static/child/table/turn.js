// The slow game's panel: whose turn it is, as large as it can be, and the button that passes.

import { el } from "../../shared/dom.js";
import { icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { speak } from "../voice.js";
import { animate, avatar, draw, naming, setAttribute } from "../widgets.js";

export class TurnPanel {
  /** @param {import("./renderer.js").Listen} listen */
  constructor(listen) {
    this.who = el("div", { class: "whose" });
    this.passButton = el(
      "button",
      { type: "button", class: "pass", "data-action": "pass" },
      icon("pass"),
      el("span", {}, t("child.pass")),
    );
    listen(this.passButton, { kind: "pass" });
    this.element = el("div", { class: "turn-panel" }, this.who, this.passButton);
  }

  /** @param {import("./state.js").TableState} state */
  update({ view, ours }) {
    const player = view.players.find(({ id }) => id === view.turn);
    const isOurs = ours.includes(view.turn);
    this.element.classList.toggle("ours", isOurs);
    setAttribute(this.passButton, "aria-disabled", !isOurs || view.turning_back);
    draw(this.who, [player?.id, player && playerLabel(player), isOurs], () => {
      if (!player) return [];
      const name = playerLabel(player);
      const words = isOurs && ours.length === 1 ? t("child.turn.yours") : t("child.turn.of", { name });
      const face = el(
        "div",
        { class: "hero" },
        avatar(player),
        el("span", { class: "mark" }, icon(isOurs ? "hand" : "eye")),
      );
      announce(words);
      if (isOurs) cue("turn");
      if (isOurs && view.players.length > 1) speak(words);
      const scales = [0.4, 1.12, 1].map((scale) => ({ transform: `scale(${scale})` }));
      animate(face, scales, { duration: 450, easing: "ease-out" });
      return [face, el("p", {}, ...naming(words, name))];
    });
  }
}
