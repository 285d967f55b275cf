// The strip along the top: each player's picture, points and shelf, and what is left of the round.

import { el } from "../../shared/dom.js";
import { icon, miniPotion, playerLabel } from "../../shared/pieces.js";
import { cork } from "../../shared/potion-art.js";
import { inTheseWords, t } from "../../shared/text.js";
import { avatar, draw, setAttribute, setClasses } from "../widgets.js";
import { leftNow } from "./state.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("../../shared/messages.js").TablePlayer} Player */

const LEAST_CHIP_EM = 4.4;
const SHELF_STARTS_EM = 5.8;
const MORE_EM = 2.5;
const POTION_EM = 1.05;
const MOST_ON_SHELF = 5;
// A shorter shelf has no room to give to a score's second digit.
const ROOMY_SHELF = 4;
const LAST_SECONDS = 10;

export class Players {
  /** @param {TableState} state */
  constructor(state) {
    this.state = state;
    this.element = el("ul", { class: "players", "aria-label": t("child.players") });
    /** @type {Map<number, HTMLElement>} */
    this.chips = new Map();
    this.more = el("li", { class: "more" });
    this.widthEm = 0;
    this.shelfRoom = 0;
    this.resizes = new ResizeObserver(
      inTheseWords(() => {
        this.widthEm = this.element.clientWidth / parseFloat(getComputedStyle(this.element).fontSize);
        this.update();
      }),
    );
    this.resizes.observe(this.element);
  }

  /** Where a player's potion lands, even if a crowded table has no room to show them. @param {number} id */
  shelfOf(id) {
    const chip = this.chips.get(id);
    return chip?.isConnected ? chip : this.element;
  }

  update() {
    const { view, ours } = this.state;
    const shown = this.whoFits();
    const hidden = view.players.length - shown.length;
    const shelfEm = (this.widthEm - (hidden ? MORE_EM : 0)) / shown.length - SHELF_STARTS_EM;
    this.shelfRoom = Math.min(MOST_ON_SHELF, Math.floor(shelfEm / POTION_EM));
    setClasses(this.element, { snug: this.shelfRoom < ROOMY_SHELF, tight: this.shelfRoom < 1 });
    const chips = shown.map((player) => this.chip(player, ours.includes(player.id), view.turn === player.id));
    draw(this.element, [shown.map(({ id }) => id), hidden], () => {
      this.more.replaceChildren(icon("people"), `+${hidden}`);
      this.more.setAttribute("aria-label", t("child.more_players", { count: hidden }));
      return [...chips, hidden > 0 && this.more];
    });
  }

  /** At a crowded table: this tablet's children, whoever is acting, and the latest brewers. */
  whoFits() {
    const [{ ours }, { players, brews, turn, floor }] = [this.state, this.state.view];
    const room = Math.max(2, Math.floor(this.widthEm / LEAST_CHIP_EM));
    if (players.length <= room) return players;
    const brewers = brews.map(({ player }) => player).reverse();
    const wanted = new Set([turn ?? ours[0], ...ours, floor, ...brewers, ...players.map(({ id }) => id)]);
    const ids = [...wanted].filter((id) => id != null).slice(0, Math.max(2, room - 1));
    return players.filter(({ id }) => ids.includes(id));
  }

  /** @param {Player} player @param {boolean} ours @param {boolean} hasTurn */
  chip(player, ours, hasTurn) {
    const chip = this.chips.get(player.id) ?? newChip(player.id);
    this.chips.set(player.id, chip);
    const scored = ours || !this.state.view.options.hide_scores;
    setClasses(chip, { ours, turn: hasTurn, away: !player.connected, unscored: !scored });
    const [face, words, score, shelf] = chip.children;
    const name = playerLabel(player);
    const corking = player.corks > 0;
    draw(face, [player.picture, player.wears, player.partner, corking], () => [
      avatar(player),
      corking && cork(),
    ]);
    draw(words, [name, scored && player.score, corking], () => [
      scored ? `${name}: ${t("common.points", { count: player.score })}` : name,
      corking && `, ${t("child.cork.busy")}`,
    ]);
    draw(score, scored && player.score, () => (scored ? [icon("star"), String(player.score)] : []));
    const flying = this.state.inFlight.filter((brew) => brew.player === player.id);
    const landed = player.won.slice(0, player.won.length - flying.length);
    const shelved = this.shelfRoom > 0 ? landed.slice(-this.shelfRoom) : [];
    draw(shelf, shelved, () => shelved.map(miniPotion));
    return chip;
  }
}

/** @param {number} id */
const newChip = (id) =>
  el(
    "li",
    { class: "player", "data-player": id },
    el("span", { class: "portrait" }),
    el("span", { class: "visually-hidden" }),
    el("span", { class: "score", "aria-hidden": "true" }),
    el("span", { class: "shelf" }),
  );

/** @param {HTMLElement} holder @param {TableState} state */
export function drawCounters(holder, state) {
  const { view } = state;
  const timeLeftMs = leftNow(state, view.time_left_ms);
  const seconds = timeLeftMs === null || state.calm ? null : Math.ceil(timeLeftMs / 1000);
  draw(holder, [view.cards_left, view.held, seconds], () => {
    const cards = el(
      "span",
      { class: "pile", role: "img" },
      icon(view.held ? "pause" : "deal"),
      view.cards_left,
    );
    setAttribute(cards, "aria-label", t("child.cards_left", { count: view.cards_left }));
    if (seconds === null) return [cards];
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const attributes = { role: "timer", "aria-label": t("child.time_left", { time }) };
    return [
      cards,
      el("span", { ...attributes, class: seconds <= LAST_SECONDS && "soon" }, icon("hourglass"), time),
    ];
  });
}
