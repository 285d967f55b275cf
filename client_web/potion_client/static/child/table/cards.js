// The cards on the table. Each place is a button that stays where it is while cards come and go.

import { el } from "../../shared/dom.js";
import { cardFace, cardLabel, icon } from "../../shared/pieces.js";
import { capacityFor } from "../../shared/places.js";
import { t } from "../../shared/text.js";
import { animate, draw, pop, setAttribute, setClasses } from "../widgets.js";
import { planGrid, planRows } from "./grid-plan.js";
import { holds } from "./kept.js";
import { lookOf } from "./state.js";

/** @typedef {import("../../shared/messages.js").SeenCard} Card */
/** @typedef {import("./state.js").TableState} TableState */

// The longest that a resting finger can keep the grid from making room for a new card.
const FINGER_WAIT_MS = 800;

export class Cards {
  /**
   * @param {import("../../shared/games.js").Game} game
   * @param {import("./renderer.js").Listen} listen
   * @param {number} [most] for a table that will never hold more
   */
  constructor({ faceDown, usualCards }, listen, most = 0) {
    this.faceDown = faceDown;
    this.listen = listen;
    this.usual = most || usualCards;
    this.element = el("div", { class: "cards", role: "group", "aria-label": t("child.cards") });
    /** @type {{element: HTMLElement, button: HTMLButtonElement, face: HTMLElement, card?: Card}[]} */
    this.places = [];
    this.heldUntilMs = 0;
    this.spreadOf = 0;
    this.calm = false;
    this.element.addEventListener(
      "pointerdown",
      () => (this.heldUntilMs = performance.now() + FINGER_WAIT_MS),
    );
    this.element.addEventListener("pointerup", () => (this.heldUntilMs = 0));
    this.resizes = new ResizeObserver(() => this.layOut());
    this.resizes.observe(this.element);
    while (this.places.length < most) this.addPlace();
  }

  /** The grid only grows, and only past 24 cards. @param {number} needed */
  makeRoom(needed) {
    if (this.places.length >= Math.max(1, needed) || performance.now() < this.heldUntilMs) return;
    while (this.places.length < capacityFor(needed)) this.addPlace();
    this.layOut();
  }

  /** For a table whose cards all come at once: just so many places, as large as they can be.
   * @param {number} count @param {boolean} calm */
  spread(count, calm) {
    [this.spreadOf, this.calm] = [count, calm];
    this.layOut();
  }

  addPlace() {
    const index = this.places.length;
    const face = el("span", { class: "face" });
    const button = el("button", { type: "button", class: "card", hidden: true, "data-place": index }, face);
    const element = el("div", { class: index < this.usual ? "place usual" : "place" }, button);
    this.listen(button, { kind: "card", place: index });
    this.places.push({ element, button, face });
    this.element.append(element);
  }

  layOut() {
    const { clientWidth, clientHeight, style } = this.element;
    if (!clientWidth || this.places.length === 0) return;
    const plan = this.spreadOf
      ? planRows(clientWidth, clientHeight, this.spreadOf, this.calm)
      : planGrid(clientWidth, clientHeight, this.places.length, this.usual);
    style.setProperty("--card", `${plan.cardWidth}px`);
    this.places.forEach(({ element }, index) => {
      const { x, y } = plan.places[index] ?? plan.places[0];
      element.hidden = index >= plan.places.length;
      element.style.setProperty("left", `${x}px`);
      element.style.setProperty("top", `${y}px`);
    });
  }

  /** Of those that are still drawn. @param {Card[]} cards */
  facesOf(cards) {
    return this.places.filter(({ card }) => cards.some(({ id }) => id === card?.id)).map(({ face }) => face);
  }

  /** @param {TableState} state */
  update(state) {
    const [{ cards }, look] = [state.shown, lookOf(state)];
    this.makeRoom(Math.max(0, ...cards.map(({ place }) => place + 1)));
    const focused = this.places.findIndex(({ button }) => button === document.activeElement);
    const byPlace = new Map(cards.map((card) => [card.place, card]));
    this.places.forEach((place, index) => {
      const [before, card] = [place.card, byPlace.get(index)];
      place.card = card;
      if (place.button.hidden !== !card) place.button.hidden = !card;
      if (!card) return;
      draw(place.face, [card.value, card.colour, look], () => [cardFace(card, look)]);
      if (before?.id !== card.id) pop(place.face);
      else if (before.value !== card.value) {
        animate(place.face, [{ transform: "scaleX(0.3)" }, { transform: "none" }], { duration: 140 });
      }
      this.mark(place.button, card, state);
    });
    // A keyboard player whose card was taken goes on from the nearest one.
    if (focused >= 0 && !this.places[focused].card) {
      const nearest = [...cards].sort((a, b) => Math.abs(a.place - focused) - Math.abs(b.place - focused))[0];
      this.places[nearest?.place]?.button.focus();
    }
  }

  /** @param {HTMLElement} button @param {Card} card @param {TableState} state */
  mark(button, card, state) {
    const chosen = state.chosen.some(({ id }) => id === card.id);
    const [heard, glow] = [state.heard.includes(card.id), state.view.glow.includes(card.id)];
    const taken = !holds(state.view.cards, card);
    const fresh = state.swapped.places.includes(card.place) && performance.now() < state.swapped.untilMs;
    setClasses(button, { chosen, heard, glow, taken, fresh, up: this.faceDown && card.value !== null });
    const badge = chosen || (heard && !this.faceDown) ? "check" : taken ? "lightning" : glow ? "eye" : null;
    if (button.getAttribute("data-badge") !== badge) {
      button.querySelector(".mark")?.remove();
      if (badge) button.append(el("span", { class: "mark" }, icon(badge)));
      setAttribute(button, "data-badge", badge);
    }
    let label = cardLabel(card, lookOf(state));
    if (this.faceDown) label = t("child.card_in_place", { card: label, place: card.place + 1 });
    if (taken) label = t("child.just_taken", { piece: label });
    setAttribute(button, "aria-label", glow ? t("child.card_glows", { card: label }) : label);
    setAttribute(button, "aria-pressed", this.faceDown ? null : chosen);
    setAttribute(button, "data-id", card.id);
    setAttribute(button, "data-value", card.value);
    setAttribute(button, "data-colour", card.colour);
  }
}
