// Puts the table's parts together, and draws the state on them.

import { el } from "../../shared/dom.js";
import { gameOf } from "../../shared/games.js";
import { icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { pressesIn } from "../press.js";
import { draw, heading, screenElement, setAttribute, setClasses, soundSwitch, wiggle } from "../widgets.js";
import { fitToBox } from "./box.js";
import { Cards } from "./cards.js";
import { flyBrew } from "./flights.js";
import { Players, drawCounters } from "./players.js";
import { Pointer } from "./pointer.js";
import { Potions } from "./potions.js";
import { Stage } from "./stage.js";
import { isMuted, land, noteDrawn } from "./state.js";
import { TurnPanel } from "./turn.js";

/** @typedef {import("./state.js").Target} Target */
/** @typedef {(button: HTMLElement, target: Target) => void} Listen makes a button stand for a target */
/**
 * For a table that is not a round, such as the tutorial's.
 * @typedef {object} Frame
 * @property {string} name the screen's
 * @property {number} places the most cards that it will hold
 * @property {number} [potions] how many stand on it, if not three
 * @property {HTMLElement} title
 * @property {HTMLElement} [shelf] in place of the players; potions fly to it
 * @property {HTMLElement} [progress] in place of the round's counters
 * @property {HTMLElement} [exit]
 * @property {() => number} [level] how full the cauldron is, from 0 to 1
 */

export class Renderer {
  /**
   * @param {import("./state.js").TableState} state
   * @param {(target: Target, tapMs: number) => void} tap
   * @param {() => void} redraw
   * @param {Frame} [frame]
   * @param {import("../widgets.js").Part} [extra]
   */
  constructor(state, tap, redraw, frame, extra) {
    const game = gameOf(state.view);
    this.state = state;
    this.redraw = redraw;
    this.shelf = frame?.shelf;
    this.element = screenElement(frame?.name ?? "table");
    setClasses(this.element, { table: true, "takes-turns": !game.racing });
    const onPress = pressesIn(this.element, () => game.racing && !state.calm);
    /** @type {Listen} */
    const listen = (button, target) => onPress(button, (tapMs) => tap(target, tapMs));
    this.cards = new Cards(game, listen, frame?.places);
    this.potions = new Potions(listen, frame?.potions);
    this.turn = game.racing ? null : new TurnPanel(listen);
    this.stage = new Stage(frame?.level);
    this.players = new Players(state);
    this.pointer = new Pointer(this.element, state);
    this.counters = el("div", { class: "counters" });
    this.sound = soundSwitch();
    this.extra = extra;
    this.veil = el("div", { class: "veil" });
    this.flights = el("div", { class: "flights" });
    const title = frame?.title ?? heading(t(`child.game.${state.view.game}`));
    setClasses(title, { "visually-hidden": !frame });
    const counters = frame ? frame.progress : this.counters;
    const controls = [extra?.element, this.sound.element, frame?.exit];
    const header = el("header", {}, title, this.shelf ?? this.players.element, counters, ...controls);
    const parts = [this.stage, this.potions, this.cards, this.turn].flatMap((part) => part?.element ?? []);
    this.element.append(header, ...parts, this.flights, this.veil);
    /** @type {ResizeObserver | null} */
    this.resizes = null;
    this.putOff = false;
  }

  draw() {
    const { state, element } = this;
    const { view, ours } = state;
    this.resizes ??= fitToBox(element);
    // First, while the brewed cards are still drawn and measuring the page is free.
    for (const brew of state.takingOff) this.fly(brew);
    for (const part of state.wiggles) this.artOf(part).forEach(wiggle);

    const hadFocus = this.cards.element.contains(document.activeElement);
    this.cards.update(state);
    if (hadFocus && state.shown.cards.length === 0) this.potions.places[0].button.focus();
    this.potions.update(state);
    // A brew is the heaviest moment, so its sum and score wait one frame for the cards and potions.
    this.putOff = state.takingOff.length > 0 && !this.putOff;
    if (this.putOff) this.redraw();
    else {
      this.stage.update(state);
      this.players.update();
      drawCounters(this.counters, state);
    }
    this.stage.updateWait(state);
    this.turn?.update(state);
    this.sound.update();
    this.extra?.update();
    this.drawVeil(!state.online ? "offline" : view.phase === "paused" ? "paused" : null);
    const pointed = state.guide?.target ?? state.suggested;
    this.pointer.update(pointed ? this.buttonOf(pointed) : undefined);

    const hasTurn = ours.includes(view.turn);
    setClasses(element, {
      muted: isMuted(state),
      calm: state.calm,
      nudging: pointed?.kind === "cards",
      acting: hasTurn || view.floor === state.player,
      "turning-back": view.turning_back,
    });
    setAttribute(element, "data-phase", view.phase);
    setAttribute(element, "data-version", view.version);
    setAttribute(element, "data-child", hasTurn ? ours.indexOf(view.turn) : null);
    setAttribute(element, "data-pending", state.pending || Boolean(state.claim));
    noteDrawn(state);
  }

  /** @param {Target | {kind: "cards"}} target */
  buttonOf(target) {
    if (target.kind === "cards") return this.cards.element;
    if (target.kind === "pass") return this.turn?.passButton;
    return (target.kind === "card" ? this.cards : this.potions).places[target.place].button;
  }

  /** @param {import("./state.js").Wiggle} part */
  artOf(part) {
    const potions = this.potions.places.map(({ face }) => face);
    if (part.kind === "potion") return [potions[part.place]];
    return {
      potions,
      pass: [this.turn?.passButton.firstElementChild],
      turn: [this.turn?.who ?? this.stage.bubble],
      wait: [this.stage.wait],
      veil: [this.veil.firstElementChild],
    }[part.kind];
  }

  /** @param {import("../../shared/messages.js").RecentBrew} brew */
  async fly(brew) {
    const ends = {
      cards: this.cards.facesOf(brew.cards),
      cauldron: this.stage.cauldron,
      shelf: this.shelf?.lastElementChild ?? this.players.shelfOf(brew.player),
    };
    await flyBrew(this.flights, ends, brew.potion, this.state.ours.includes(brew.player));
    land(this.state, brew);
    if (this.element.isConnected) this.redraw();
  }

  /** @param {"offline" | "paused" | null} reason */
  drawVeil(reason) {
    setAttribute(this.veil, "data-reason", reason);
    draw(this.veil, reason, () => {
      if (!reason) return [];
      const words = reason === "paused" ? t("child.paused") : t("child.offline");
      announce(words);
      return [
        el("div", { class: "day" }, icon(reason === "paused" ? "pause" : "wifi-off"), el("p", {}, words)),
      ];
    });
  }

  close() {
    for (const part of [this, this.cards, this.players]) part.resizes?.disconnect();
    for (const motion of this.element.getAnimations({ subtree: true })) motion.cancel();
    this.element.remove();
  }
}
