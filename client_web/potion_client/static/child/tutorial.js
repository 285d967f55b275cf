// A game or a recipe taught by doing: the real table, a scripted seat, and a hand that points at what to tap next.

import { el } from "../shared/dom.js";
import { gameOf, inRound, rulesAhead } from "../shared/games.js";
import { icon } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { StandIn } from "./net/stand-in.js";
import { question } from "./table/bubbles.js";
import { pointAt } from "./table/state.js";
import { TableScreen } from "./table/table.js";
import { speak } from "./voice.js";
import { draw, heading, setAttribute, smallButton } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TableView} View */
/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("./tutorial-scenes.js").Scene} Scene */
/**
 * @typedef {object} Course
 * @property {(skipped: boolean) => void} finish
 * @property {import("./net/stand-in.js").Rules} [rules] in place of the class's
 * @property {(scene: Scene) => void} [tried] after each scene in which the child tapped
 * @property {() => boolean} [hurried] whether to leave out the scenes to come. A course that has this
 *   also taps for a child who hesitates while a round is on, so that it is over in seconds
 */

const SCENE_END_MS = 2400;
const HESITATION_MS = 2500;

/** Its table follows the script. */
class Pupil extends StandIn {
  /** @param {Seat} real @param {Scene[]} scenes @param {() => void} redraw @param {Course} course */
  constructor(real, scenes, redraw, course) {
    super(real, course.rules ?? rulesAhead(/** @type {View} */ (real.view)));
    this.redraw = redraw;
    this.course = course;
    this.scenes = scenes;
    /** How many of this scene's taps were made for the child. */
    this.helped = 0;
    this.sceneIndex = 0;
    this.resting = false;
    this.timer = 0;
    this.change({ potions_total: scenes.length });
    this.begin();
  }

  get scene() {
    return this.scenes[this.sceneIndex];
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    super.change(changes);
    this.redraw();
  }

  begin() {
    const { cards, potion } = this.scene;
    const faceDown = cards.map((card) => ({ ...card, value: null, colour: null }));
    this.resting = false;
    this.helped = 0;
    this.change({
      potions: [potion],
      potions_left: this.scenes.length - this.sceneIndex - 1,
      cards: gameOf(this.staged).faceDown ? faceDown : cards,
      turning_back: false,
    });
  }

  /** @param {import("./net/outbox.js").Move} move */
  play(move) {
    const { cards, potion, taps } = this.scene;
    if (move.type === "flip") {
      this.change({
        cards: this.staged.cards.map((card) => (card.id === move.card ? cards[card.place] : card)),
      });
    } else if (move.type === "call") {
      const call = { number: potion.number, potion: potion.id, left_ms: 5000, total_ms: 5000 };
      this.viewAtMs = performance.now();
      this.change({ floor: this.player, call });
    } else {
      const used = taps.map((place) => cards[place]);
      if (move.type === "pass") this.change({ turning_back: true });
      else this.brew(potion, used);
      this.endScene();
    }
  }

  endScene() {
    this.resting = true;
    this.timer = setTimeout(() => {
      const { course, scene } = this;
      if (this.helped <= scene.taps.length) course.tried?.(scene);
      if (this.sceneIndex + 1 === this.scenes.length || course.hurried?.()) return course.finish(false);
      this.sceneIndex++;
      this.begin();
    }, SCENE_END_MS);
  }
}

/**
 * @param {Seat} seat
 * @param {Scene[]} scenes
 * @param {() => void} redraw
 * @param {Course} course
 * @returns {import("./widgets.js").Screen}
 */
export function tutorialScreen(seat, scenes, redraw, course) {
  const pupil = new Pupil(seat, scenes, redraw, course);
  const exit = smallButton("skip", "cross", "", () => course.finish(true));
  let pointed = { at: "", sinceMs: 0 };
  /** @type {Scene | null} */
  let spokenFor = null;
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

  function helpAlong() {
    const [target, nowMs] = [nextTarget(), performance.now()];
    const at = JSON.stringify(target);
    if (at !== pointed.at || document.hidden) pointed = { at, sinceMs: nowMs };
    if (!target || nowMs < pointed.sinceMs + HESITATION_MS) return;
    pupil.helped++;
    table.tap(target, nowMs);
  }

  function update() {
    const done = pupil.sceneIndex + Number(pupil.resting);
    draw(progress, done, () => pupil.scenes.map((_, index) => el("span", { class: index < done && "done" })));
    // In a round, the way out leads into it.
    const roundIsOn = Boolean(seat.view && inRound(seat.view));
    draw(exit, roundIsOn, () => [icon(roundIsOn ? "play" : "cross")]);
    setAttribute(exit, "aria-label", t(roundIsOn ? "child.play" : "child.tutorial.skip"));
    exit.classList.toggle("go", roundIsOn);
    if (roundIsOn && course.hurried) helpAlong();
    pointAt(state, nextTarget());
    table.update();
    if (spokenFor === pupil.scene) return;
    spokenFor = pupil.scene;
    const { racing } = gameOf(state.view);
    const how = racing ? `how_to_${state.view.claim}` : "how_to_flip";
    speak(question(pupil.scene.potion) ?? t(`child.say.${how}`));
  }

  function close() {
    clearTimeout(pupil.timer);
    table.close();
  }

  return { element, update, close };
}
