// The three potions. An emptied place still takes a tap, which may be meant for the potion just won.

import { el, svg } from "../../shared/dom.js";
import { INK, box, line, shape } from "../../shared/drawing.js";
import { icon, miniPotion, potionFace, potionLabel } from "../../shared/pieces.js";
import { slot } from "../../shared/recipe-art.js";
import { t } from "../../shared/text.js";
import { avatar, draw, pop, setAttribute, setClasses } from "../widgets.js";
import { FINISH_MS, brewerOf, holds, potionBehind } from "./kept.js";
import { calledPotion, isMuted, leftNow, lookOf, playerOf } from "./state.js";

const PLACES = 3;

export class Potions {
  /** @param {import("./renderer.js").Listen} listen */
  constructor(listen, places = PLACES) {
    this.places = Array.from({ length: places }, (_, place) => {
      const face = el("span", { class: "face" });
      const tag = el("span", { class: "tag" });
      const fuse = el("span", { class: "fuse", hidden: true }, el("span"));
      const button = el("button", { type: "button", class: "potion", "data-place": place }, face, tag, fuse);
      listen(button, { kind: "potion", place });
      const behind = el("button", { type: "button", class: "behind", hidden: true });
      listen(behind, { kind: "behind", place });
      return { button, face, tag, fuse, behind };
    });
    const stands = this.places.map(({ button, behind }) => el("div", { class: "stand" }, button, behind));
    this.element = el(
      "div",
      { class: "potions", role: "group", "aria-label": t("child.potions") },
      ...stands,
    );
  }

  /** @param {import("./state.js").TableState} state */
  update(state) {
    const [{ view }, look, muted] = [state, lookOf(state), isMuted(state)];
    const callLeftMs = leftNow(state, view.call?.left_ms) ?? 0;
    const claimed = state.claim && "potion" in state.claim ? state.claim.potion : null;
    const fresh = state.justWon.filter(({ untilMs }) => performance.now() < untilMs);
    const called = calledPotion(view);
    const caller = playerOf(state, view.floor);
    this.places.forEach(({ button, face, tag, fuse, behind }, index) => {
      const potion = state.shown.potions.find(({ place }) => place === index);
      const taken = potion !== undefined && !holds(view.potions, potion);
      const brewer = taken ? playerOf(state, brewerOf(view, potion) ?? null) : undefined;
      const isCalled = Boolean(potion) && potion === called;
      const heard = Boolean(potion) && potion?.id === claimed;
      const filled = potion && (!called || isCalled) ? state.filled : 0;
      draw(face, [potion, look], () => [potion && potionFace(potion, look)]);
      if (potion) fillSlots(face, potion, filled);
      if (potion && button.dataset.id !== String(potion.id)) pop(face);
      setClasses(button, {
        empty: !potion,
        heard,
        taken,
        fresh: fresh.some((won) => won.potion.place === index),
        called: isCalled,
        resting: muted || (called && !isCalled),
      });
      const label = potion ? potionLabel(potion, look) : t("child.no_potion");
      setAttribute(button, "aria-label", taken ? t("child.just_taken", { piece: label }) : label);
      setAttribute(button, "aria-disabled", !potion || muted ? true : null);
      for (const field of /** @type {const} */ (["id", "number", "count", "colour", "op", "given"])) {
        setAttribute(button, `data-${field}`, potion?.[field] ?? null);
      }

      const seconds = isCalled && !state.calm ? Math.ceil(callLeftMs / 1000) : null;
      const sent = state.inTouch ? "megaphone" : "wifi-slow";
      const sign = potion && (heard ? sent : taken ? "lightning" : muted ? "mute" : null);
      draw(tag, [isCalled && caller?.id, brewer?.id, seconds, sign], () =>
        isCalled && caller
          ? [avatar(caller), seconds !== null && icon("hourglass"), el("b", { "data-seconds": seconds })]
          : [brewer && avatar(brewer), sign && icon(sign)],
      );
      let left = isCalled && view.call ? callLeftMs / view.call.total_ms : null;
      if (taken && state.kept) left = Math.max(0, state.kept.untilMs - performance.now()) / FINISH_MS;
      if (state.calm) left = null;
      if (fuse.hidden !== (left === null)) fuse.hidden = left === null;
      if (left !== null) fuse.style.setProperty("--left", String(left));
      drawBehind(behind, state.claim ? undefined : potionBehind(state, index), look);
    });
  }
}

/** @param {HTMLElement} button @param {import("./state.js").Potion | undefined} potion
 * @param {import("../../shared/pieces.js").Look} look */
function drawBehind(button, potion, look) {
  if (button.hidden !== !potion) button.hidden = !potion;
  draw(button, [potion], () => [potion && miniPotion(potion)]);
  const label = potion ? t("child.next_potion", { potion: potionLabel(potion, look) }) : null;
  setAttribute(button, "aria-label", label);
}

/** Swaps only the slots: drawing three whole bottles at each tap is slow on an old tablet.
 * @param {Element} face @param {import("../../shared/messages.js").PlacedPotion} potion @param {number} filled */
function fillSlots(face, potion, filled) {
  face.querySelectorAll(".piece-slot").forEach((drawn, index) => {
    if (drawn.classList.contains("filled") !== index < filled) drawn.replaceWith(slot(index < filled));
  });
  const spares = [...face.querySelectorAll(".spare")];
  const surplus = Math.max(0, filled - potion.count);
  for (const spare of spares.slice(surplus)) spare.remove();
  for (let index = spares.length; index < surplus; index++) face.firstElementChild?.append(spareCard(index));
}

/** A card with no slot to go in: it lies askew over the end of the row, crossed out. @param {number} index */
const spareCard = (index) =>
  svg(
    "g",
    { class: "spare", transform: `translate(106 ${124 - index * 11}) rotate(${index % 2 ? -10 : 14})` },
    shape(box(-11, -14, 22, 28, 4.5), "var(--coral)", INK, 2),
    line("M-5-5L5 5M5-5L-5 5", INK, 3),
  );
