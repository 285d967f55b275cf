// A child's task, in the shape of a table's view. The table's shout becomes the task's answer.

import { StandIn, TASK_RULES } from "../net/stand-in.js";

/** @typedef {import("../../shared/messages.js").TaskView} Task */

// Every task numbers its pieces from 1, and a table knows a new piece by its id.
const IDS_FOR_A_TASK = 100;
// A table is drawn four times a second, so a longer gap means that the tablet was hidden or asleep.
const UNSEEN_MS = 2000;

export class Desk extends StandIn {
  /** @param {import("../net/seat.js").Seat} real */
  constructor(real) {
    super(real, TASK_RULES);
    this.link = real.link;
    /** The one on screen, which stays there while its answer is judged and celebrated. @type {Task | null} */
    this.task = null;
    this.firstId = 0;
    /** When it was painted, moved on by any time in which the child could not work at it. */
    this.sinceMs = 0;
    this.followedMs = 0;
  }

  /** The answer to the task on screen that awaits its verdict. */
  get answer() {
    return this.real.answers.find(({ n }) => n === this.task?.n);
  }

  /** @returns {import("../../shared/messages.js").Shout[]} */
  get unanswered() {
    const { answer, firstId } = this;
    if (!answer) return [];
    const cards = answer.cards.map((id) => firstId + id);
    return [{ type: "shout", id: answer.id, number: 0, seen: 0, potion: firstId, cards }];
  }

  /** @param {Task} task a new one, or the same after a wrong try */
  lay(task) {
    if (task.n !== this.task?.n && task.potion) {
      const firstId = (this.firstId += IDS_FOR_A_TASK);
      this.change({
        potions: [{ ...task.potion, id: firstId, place: 0 }],
        cards: task.cards.map((card, place) => ({ ...card, id: firstId + card.id, place })),
      });
      this.sinceMs = performance.now();
      // This runs in an animation frame, and the timer just after its paint.
      setTimeout(() => (this.sinceMs = performance.now()));
    }
    this.task = task;
    this.change({ glow: task.glow.map((id) => this.firstId + id) });
  }

  /** Keeps up with the Wi-Fi, the teacher's pause and the room's options. */
  follow() {
    const [{ real, staged }, nowMs] = [this, performance.now()];
    const gapMs = nowMs - this.followedMs;
    if (this.status !== "online" || staged.phase === "paused" || gapMs > UNSEEN_MS) {
      this.sinceMs = Math.min(nowMs, this.sinceMs + gapMs);
    }
    this.followedMs = nowMs;
    this.status = real.status;
    const phase = real.task?.paused ? "paused" : "playing";
    const options = real.view?.options ?? staged.options;
    if (phase !== staged.phase || options !== staged.options) this.change({ phase, options });
  }

  /** @param {import("../net/outbox.js").Move} move */
  play(move) {
    // A finger may have been on its way to a task that has gone.
    if (move.type !== "shout" || move.potion !== this.firstId || !this.task?.n) return;
    this.real.play({
      type: "answer",
      n: this.task.n,
      cards: move.cards.map((id) => id - this.firstId),
      took_ms: Math.round(performance.now() - this.sinceMs),
    });
  }

  /** @param {number[]} ids of the right answer */
  celebrate(ids) {
    const { potions, cards } = this.staged;
    const used = ids.flatMap((id) => cards.filter((card) => card.id === this.firstId + id));
    if (potions[0].op === "take") used.sort((a, b) => Number(b.value) - Number(a.value));
    this.brew(potions[0], used);
  }
}
