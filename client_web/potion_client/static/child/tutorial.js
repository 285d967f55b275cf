// A game taught by doing: the real table, a scripted seat, and a hand that points at what to tap next.

import { el } from "../shared/dom.js";
import { gameOf, rulesAhead } from "../shared/games.js";
import { icon } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { Seat } from "./net/seat.js";
import { deviceStore } from "./store.js";
import { pointAt } from "./table/state.js";
import { TableScreen } from "./table/table.js";
import { SCENES } from "./tutorial-scenes.js";
import { draw, heading, smallButton } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TableView} View */

const SCENE_END_MS = 2400;

/** By child, since a school's tablets go from one to the next. @param {Seat} seat */
function tutorialKey({ code, player, ticket, view }) {
  const rules = rulesAhead(/** @type {View} */ (view));
  const taught = `${gameOf(rules).racing ? rules.claim : rules.game}${rules.colour ? ":colour" : ""}`;
  return `taught:${code}:${player}:${ticket.picture}:${taught}`;
}

/** @param {Seat} seat */
export const tutorialIsNew = (seat) => !deviceStore.get(tutorialKey(seat));

/** A seat with no socket, whose table follows the script. */
class Pupil extends Seat {
  /** @param {Seat} real @param {() => void} redraw @param {() => void} finish @param {boolean} brief */
  constructor(real, redraw, finish, brief) {
    super(real.code, {}, { changed() {}, refused() {}, judged() {} });
    const view = /** @type {View} */ (real.view);
    const rules = { ...view, ...rulesAhead(view) };
    this.redraw = redraw;
    this.finish = finish;
    this.scenes = SCENES[gameOf(rules).hand].slice(0, brief ? 1 : undefined);
    this.sceneIndex = 0;
    this.resting = false;
    this.timer = 0;
    this.status = /** @type {Seat["status"]} */ ("online");
    this.player = real.player;
    /** @type {View} */
    this.staged = {
      ...rules,
      phase: "playing",
      players: real.me ? [{ ...real.me, score: 0, won: [], muted: false }] : [],
      turn: gameOf(rules).racing ? null : real.player,
      potions_total: this.scenes.length,
      ...{ brews: [], races: [], glow: [], held: false, floor: null, call: null },
      ...{ time_left_ms: null, unmute_in_ms: null },
    };
    this.begin();
  }

  get scene() {
    return this.scenes[this.sceneIndex];
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    this.staged = { ...this.staged, ...changes };
    this.view = this.staged;
    this.redraw();
  }

  begin() {
    const { cards, potion } = this.scene;
    const faceDown = cards.map((card) => ({ ...card, value: null, colour: null }));
    this.resting = false;
    this.change({
      potions: [potion],
      potions_left: this.scenes.length - this.sceneIndex - 1,
      cards: gameOf(this.staged).faceDown ? faceDown : cards,
      turning_back: false,
    });
  }

  /** @param {import("./net/outbox.js").Move} move */
  play(move) {
    const { cards, potion, taps, sign } = this.scene;
    if (move.type === "flip") {
      this.change({
        cards: this.staged.cards.map((card) => (card.id === move.card ? cards[card.place] : card)),
      });
    } else if (move.type === "call") {
      const call = { number: potion.number, potion: potion.id, left_ms: 5000, total_ms: 5000 };
      this.viewAtMs = performance.now();
      this.change({ floor: this.player, call });
    } else if (move.type === "pass") this.endScene({ turning_back: true });
    else {
      const used = taps.map((place) => cards[place]);
      const equation = { terms: used.map(({ value }) => Number(value)), sign, result: potion.number };
      const brew = { n: this.sceneIndex, player: Number(this.player), potion, cards: used, equation };
      this.endScene({
        ...{ potions: [], floor: null, call: null, brews: [brew] },
        cards: this.staged.cards.filter(({ place }) => !taps.includes(place)),
        players: this.staged.players.map((me) => ({
          ...me,
          score: me.score + potion.points,
          won: [...me.won, potion],
        })),
      });
    }
  }

  /** @param {Partial<View>} changes */
  endScene(changes) {
    this.resting = true;
    this.change(changes);
    this.timer = setTimeout(() => {
      if (this.sceneIndex + 1 === this.scenes.length) return this.finish();
      this.sceneIndex++;
      this.begin();
    }, SCENE_END_MS);
  }
}

/**
 * @param {Seat} seat
 * @param {import("./party.js").Party} party all of whom watch it
 * @param {() => void} redraw
 * @param {() => void} leave
 * @param {boolean} [brief] for a latecomer: one scene, and a button that leads into the round
 * @returns {import("./widgets.js").Screen}
 */
export function tutorialScreen(seat, party, redraw, leave, brief = false) {
  const finish = () => {
    for (const each of party.present) deviceStore.set(tutorialKey(each), true);
    leave();
  };
  const pupil = new Pupil(seat, redraw, finish, brief);
  const exit = brief
    ? smallButton("skip", "play", t("child.play"), finish)
    : smallButton("skip", "cross", t("child.tutorial.skip"), finish);
  exit.classList.toggle("go", brief);
  const progress = el("div", { class: "progress" });
  const table = new TableScreen(pupil, () => [pupil], redraw, {
    name: "tutorial",
    places: pupil.scene.cards.length,
    title: heading(icon("question"), t("child.tutorial.title")),
    progress,
    exit,
  });
  const { element, state } = table;

  /** Only what is pointed at answers, so the script cannot go astray.
   * @returns {import("./table/state.js").Target | null} */
  function nextTarget() {
    const { staged: view, scene } = pupil;
    const { racing, faceDown } = gameOf(view);
    if (pupil.resting) return null;
    const isDone = (/** @type {number} */ place) =>
      faceDown
        ? view.cards[place].value !== null
        : state.chosen.some(({ id }) => id === scene.cards[place].id);
    const callsFirst = racing && view.claim === "call" && !view.call;
    const place = scene.taps.find((each) => !isDone(each));
    if (place !== undefined && !callsFirst) return { kind: "card", place };
    return scene.passes ? { kind: "pass" } : { kind: "potion", place: scene.potion.place };
  }

  function update() {
    const done = pupil.sceneIndex + Number(pupil.resting);
    draw(progress, done, () => pupil.scenes.map((_, index) => el("span", { class: index < done && "done" })));
    pointAt(state, nextTarget());
    table.update();
  }

  function close() {
    clearTimeout(pupil.timer);
    table.close();
  }

  return { element, update, close };
}
