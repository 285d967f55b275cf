// One task after another, on a table of one potion. Like any table it fills its box, and a page can hold several.

import { fillingOf } from "../../shared/filling.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { mistakeBubble, needBubble, question } from "../table/bubbles.js";
import { speakMistake } from "../table/news.js";
import { choose, forgetTens, hush, keepSaying, lookOf, suggest } from "../table/state.js";
import { TableScreen } from "../table/table.js";
import { speak } from "../voice.js";
import { animate } from "../widgets.js";
import { Desk } from "./desk.js";
import { TaskHand } from "./task-hand.js";

/** @typedef {import("../../shared/messages.js").TaskView} Task */
/**
 * What the tasks are for, and what goes around them.
 * @typedef {object} Purpose
 * @property {Task["why"]} why
 * @property {number} celebrateMs
 * @property {Omit<import("../table/renderer.js").Frame, "name" | "places">} frame
 * @property {(task: Task) => boolean} [teaches] may take the screen away, to teach what this task needs
 * @property {() => unknown} [celebrated] after each right answer
 */

const MOST_CARDS = 6;
const HESITATION_MS = 3000;
const SWAP_MS = 800;
const UNTOUCHED_MS = 12_000;

export class TaskTable {
  /** @param {import("../net/seat.js").Seat} seat @param {() => void} redraw @param {Purpose} purpose */
  constructor(seat, redraw, purpose) {
    this.seat = seat;
    this.redraw = redraw;
    this.purpose = purpose;
    this.desk = new Desk(seat);
    const level = () => fillingOf(seat.task?.sums ?? 0).level;
    const frame = { ...purpose.frame, name: "task", places: MOST_CARDS, potions: 1, level };
    this.table = new TableScreen(this.desk, () => [this.desk], redraw, frame);
    this.hand = this.table.hand = new TaskHand(this.table.state, this.desk);
    this.element = this.table.element;
    this.element.classList.add(purpose.why === "cork" ? "cork-task" : "warm-up");
    /** How many were answered rightly here. */
    this.finished = 0;
    /** The last of them, which a slow socket may still show. @type {number | null} */
    this.lastFinished = null;
    this.celebrating = false;
    this.timer = 0;
  }

  /** Whether the task on screen has to stay there, whatever the server has set since. */
  get busy() {
    return this.celebrating || this.desk.answer !== undefined;
  }

  /** @type {import("../net/seat.js").SeatOwner["judged"]} */
  judged(seat, { result }, move) {
    const { desk, table } = this;
    if (seat !== this.seat || move.type !== "answer" || move.n !== desk.task?.n || this.celebrating) return;
    if (result === "brewed") this.celebrate(move);
    else if (result === "wrong" && seat.task?.mistake) {
      hush(table.state);
      announce(mistakeBubble(seat.task.mistake, lookOf(table.state)).words);
      speakMistake(seat.task.mistake, lookOf(table.state));
      cue("wrong");
    } else if (result === "refused") {
      // A refusal costs nothing, not even the cards chosen.
      const chosen = desk.staged.cards.filter(({ id }) => move.cards.includes(id - desk.firstId));
      choose(table.state, chosen);
    }
  }

  /** @param {{n: number, cards: number[]}} answer */
  celebrate({ n, cards }) {
    this.desk.celebrate(cards);
    choose(this.table.state, []);
    this.finished++;
    this.lastFinished = n;
    this.celebrating = true;
    this.timer = setTimeout(() => {
      this.celebrating = false;
      this.purpose.celebrated?.();
      this.redraw();
    }, this.purpose.celebrateMs);
  }

  update() {
    const { desk, table, purpose } = this;
    const { task } = this.seat;
    desk.follow();
    const isNews = task && task !== desk.task && task.why === purpose.why && task.n !== this.lastFinished;
    if (isNews && !this.busy) {
      if (purpose.teaches?.(task)) this.redraw();
      else this.lay(task);
    }
    keepSaying(table.state, this.standingBubble());
    suggest(table.state, this.nextTap());
    table.update();
    this.element.dataset.task = String(this.celebrating ? "" : (desk.task?.n ?? ""));
  }

  /** @param {Task} task */
  lay(task) {
    const { state, renderer } = this.table;
    if (task.n !== this.desk.task?.n) {
      choose(state, []);
      hush(state);
      if (this.desk.staged.potions.length) this.showSwap();
      this.hand.beginTask();
      forgetTens(state);
      renderer.cards.spread(task.cards.length, this.seat.own.calm);
      // Once is enough for plain adding, whose every task asks the same.
      const [{ potion }, isFirst] = [task, !this.desk.task];
      if (potion && (isFirst || question(potion))) speak(needBubble(potion, true, lookOf(state)).words);
    }
    this.desk.lay(task);
  }

  /** A task that is taken away unfinished must not pass for the next, whose potion comes in ahead of its cards. */
  showSwap() {
    this.table.ignoreTapsFor(SWAP_MS);
    const frames = [{ transform: "translateX(-100%)", opacity: 0 }, { transform: "none" }];
    animate(this.table.renderer.potions.element, frames, { duration: SWAP_MS / 2, easing: "ease-out" });
    cue("turn");
  }

  /** A mistake's dots stay for as long as the child needs them. */
  standingBubble() {
    const [{ task, staged }, look] = [this.desk, lookOf(this.table.state)];
    const [potion] = staged.potions;
    if (!potion) return null;
    if (task?.mistake) return { ...mistakeBubble(task.mistake, look), shows: [task.mistake, look] };
    return { ...needBubble(potion, true, look), kind: "task", shows: [potion, look] };
  }

  /** For a child who hesitates or is lost: the way to the answer once it glows, and else only the kind of thing to tap.
   * @returns {import("../table/state.js").TableState["suggested"]} */
  nextTap() {
    const [{ desk, hand }, nowMs] = [this, performance.now()];
    const { chosen, tappedAtMs } = this.table.state;
    const { potions, cards, glow, phase } = desk.staged;
    if (!potions.length || this.busy || phase !== "playing" || desk.status !== "online") return null;
    // A child who is lost may never stop tapping.
    if (!hand.isLost && nowMs < tappedAtMs + HESITATION_MS) return null;
    const astray = glow.length && chosen.find(({ id }) => !glow.includes(id));
    const card = astray || cards.find(({ id }) => glow.includes(id) && !chosen.some((own) => own.id === id));
    if (card) return { kind: "card", place: card.place };
    const { count } = potions[0];
    if (chosen.length === count) return { kind: "potion", place: 0 };
    if (!hand.isLost && nowMs < Math.max(tappedAtMs, desk.sinceMs) + UNTOUCHED_MS) return null;
    return chosen.length < count ? { kind: "cards" } : { kind: "card", place: chosen[count].place };
  }

  close() {
    clearTimeout(this.timer);
    this.table.close();
  }
}
