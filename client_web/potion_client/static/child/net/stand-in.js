// A seat with no socket, whose view is made on the page. It lets a real table show a tutorial or a task.

import { gameOf } from "../../shared/games.js";
import { Seat } from "./seat.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {Pick<View, "game" | "claim" | "colour">} Rules */

// No shelf shows more, and a child may go on for hours.
const MOST_KEPT = 8;

/** Whatever the class plays, a task takes its cards and then its potion. @type {Rules} */
export const TASK_RULES = { game: "fast", claim: "shout", colour: false };

export class StandIn extends Seat {
  /** @param {Seat} real @param {Rules} rules */
  constructor(real, rules) {
    super(real.code, {}, { changed() {}, refused() {}, judged() {} });
    this.status = /** @type {Seat["status"]} */ ("online");
    this.real = real;
    this.player = real.player;
    /** @type {View} */
    this.staged = {
      .../** @type {View} */ (real.view),
      ...rules,
      phase: "playing",
      players: real.me ? [{ ...real.me, score: 0, won: [], muted: false, corks: 0 }] : [],
      turn: gameOf(rules).racing ? null : real.player,
      ...{ potions: [], cards: [], brews: [], races: [], glow: [], held: false, floor: null, call: null },
      ...{ time_left_ms: null, unmute_in_ms: null, turning_back: false },
    };
    this.view = this.staged;
  }

  get own() {
    return this.real.own;
  }

  /** @param {Partial<View>} changes */
  change(changes) {
    this.view = this.staged = { ...this.staged, ...changes };
  }

  /** Shows these cards making this potion, which they are known to do.
   * @param {View["potions"][number]} potion @param {View["cards"]} cards in the order of the equation */
  brew(potion, cards) {
    const terms = [potion.given, ...cards.map(({ value }) => value)].flatMap((term) => term ?? []);
    const equation = { terms, sign: potion.op === "take" ? "−" : "+", result: potion.number };
    const n = (this.staged.brews[0]?.n ?? 0) + 1;
    this.change({
      ...{ potions: [], glow: [], floor: null, call: null },
      brews: [{ n, player: Number(this.player), potion, cards, equation }],
      cards: this.staged.cards.filter((card) => !cards.some(({ id }) => id === card.id)),
      players: this.staged.players.map((me) => ({
        ...me,
        score: me.score + potion.points,
        won: [...me.won.slice(-MOST_KEPT), potion],
      })),
    });
  }
}
