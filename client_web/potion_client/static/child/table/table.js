// The table: puts the parts together, and draws the view on them.

import { el } from "../../shared/dom.js";
import { gameOf } from "../../shared/games.js";
import { icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { draw, heading, screenElement, setAttribute, setClasses, soundSwitch, wiggle } from "../widgets.js";
import { callBubble, lateBubble, mistakeBubble, needBubble, plainBubble, watchBubble } from "./bubbles.js";
import { Cards } from "./cards.js";
import { FastHand } from "./fast-hand.js";
import { News } from "./news.js";
import { Players, drawCounters } from "./players.js";
import { Potions, calledPotion } from "./potions.js";
import { SlowHand } from "./slow-hand.js";
import { Stage } from "./stage.js";
import { TurnPanel } from "./turn.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Look} Look */
/** @typedef {import("../net/seat.js").Seat} Seat */

const TICK_MS = 250;
// The potion lights up at the tap. The bubble joins in only if there is a wait, or it would flicker.
const QUICK_VERDICT_MS = 120;
const HINT_MS = 2500;
const LATE_MS = 3500;

export class TableScreen {
  /**
   * @param {Seat} seat the seat whose view is drawn
   * @param {() => Seat[]} seats all the seats at this tablet
   * @param {() => void} redraw
   */
  constructor(seat, seats, redraw) {
    const view = /** @type {View} */ (seat.view);
    this.seat = seat;
    this.seats = seats;
    this.redraw = redraw;
    this.round = view.round;
    this.racing = gameOf(view).racing;
    const hint = this.hint.bind(this);
    const slowHand = this.racing ? null : new SlowHand(seats, view, hint);
    this.hand = slowHand ?? new FastHand(seat, view, hint);
    this.cards = new Cards(this.racing, (card) => this.tap(() => this.hand.tapCard(card)));
    this.potions = new Potions(this.racing, (place, tapMs) =>
      this.tap(() => this.hand.tapPotion(place, tapMs)),
    );
    this.turn = slowHand && new TurnPanel((tapMs) => this.tap(() => slowHand.pass(tapMs)));
    this.stage = new Stage();
    this.players = new Players();
    this.counters = el("div", { class: "counters" });
    this.sound = soundSwitch();
    this.veil = el("div", { class: "veil" });
    this.flights = el("div", { class: "flights" });
    this.title = heading(t(`child.game.${view.game}`));
    this.title.className = "visually-hidden";
    this.header = el("header", {}, this.title, this.players.element, this.counters, this.sound.element);
    this.element = screenElement(
      "table",
      this.header,
      this.stage.element,
      this.potions.element,
      this.cards.element,
      this.turn?.element,
      this.flights,
      this.veil,
    );
    this.element.classList.toggle("takes-turns", !this.racing);
    this.news = new News(this, view);
    this.drawnAtMs = 0;
    this.praisedAtMs = 0;
    this.tappedAtMs = 0;
    this.putOff = false;
    // Countdowns run and bubbles pass between views.
    this.ticker = setInterval(redraw, TICK_MS);
  }

  get ours() {
    return this.seats().map(({ player }) => player);
  }

  /** @param {() => void} act */
  tap(act) {
    if (this.seat.status === "online" && this.seat.view?.phase === "playing" && !document.hidden) {
      const { turn, turning_back: turningBack } = this.seat.view;
      this.stage.hush("need", "how_to_call", "too_many");
      // A tap that can move nothing, such as the second of a double tap, leaves the explanation up.
      if (this.racing || (this.ours.includes(turn) && !turningBack)) this.stage.hush("mistake");
      if (!this.hand.claim) this.tappedAtMs = performance.now();
      act();
    } else wiggle(this.veil.firstElementChild);
    this.redraw();
  }

  /** @param {import("./fast-hand.js").Hint} hint */
  hint(hint) {
    // The second half of a double tap lands on the next potion, while the sum is still being shown.
    if (!this.racing && this.stage.saying?.kind === "brewed" && this.hand.filled === 0) return;
    cue("hint");
    if (hint.kind === "need") {
      this.stage.say(needBubble(hint.potion, this.racing), HINT_MS);
      wiggle(this.potions.places[hint.potion.place].face);
    } else if (hint.kind === "call_first" || hint.kind === "too_many") {
      this.stage.say(plainBubble(hint.kind === "too_many" ? "too_many" : "how_to_call"), HINT_MS);
      for (const { face } of this.potions.places) wiggle(face);
    } else if (hint.kind === "muted") {
      wiggle(this.stage.wait);
      announce(t("child.say.muted"));
    } else {
      wiggle(this.turn?.who ?? this.stage.bubble);
      announce(t("child.wait.turn"));
    }
  }

  /** @type {import("../net/seat.js").SeatOwner["judged"]} */
  judged(_seat, verdict, { move, values }) {
    this.hand.judged(verdict, move);
    if (verdict.result === "late") {
      this.stage.say(values.length ? lateBubble(values) : plainBubble("gone"), LATE_MS);
      this.praisedAtMs = performance.now();
      cue("late");
    } else if (verdict.reason === "three_up") {
      this.stage.say(plainBubble("brew_or_pass"), HINT_MS);
      wiggle(this.turn?.passButton.firstElementChild);
    }
  }

  /** A time that the view gave, as it stands now. @param {number | null | undefined} thenMs */
  leftNow(thenMs) {
    if (thenMs == null) return null;
    const running = this.seat.view?.phase === "playing";
    return Math.max(0, thenMs - (running ? performance.now() - this.seat.viewAtMs : 0));
  }

  update() {
    const { seat, hand, ours } = this;
    const view = /** @type {View} */ (seat.view);
    const look = { colour: view.colour, faces: view.options.faces };
    const muted = Boolean(seat.me?.muted) && view.phase !== "over";
    this.news.tell(view, look);
    hand.see(view);

    const hadFocus = this.cards.element.contains(document.activeElement);
    this.cards.update(view.cards, { ...hand.marks, glow: view.glow }, look);
    if (hadFocus && view.cards.length === 0) this.potions.places[0].button.focus();
    const callLeftMs = this.leftNow(view.call?.left_ms) ?? 0;
    const state = {
      filled: hand.filled,
      heard: hand.claim?.potion,
      fresh: hand.freshPlaces,
      muted,
      callLeftMs,
    };
    this.potions.update(view, state, look);
    // A brew is the heaviest moment, so its sum and score wait one frame for the cards and potions.
    if (this.news.brewedAtMs > this.drawnAtMs && !this.putOff) {
      this.putOff = true;
      this.redraw();
    } else {
      this.putOff = false;
      this.stage.update(view, this.bubble(view, look, muted));
      this.players.update(view, ours);
      drawCounters(this.counters, view, this.leftNow(view.time_left_ms));
    }
    const friends = view.players.filter((player) => player.connected && !player.muted);
    this.stage.updateWait(muted, friends, this.leftNow(view.unmute_in_ms));
    this.turn?.update(view, ours);
    this.sound.update();
    this.drawVeil(seat.status !== "online" ? "offline" : view.phase === "paused" ? "paused" : null);

    const hasTurn = ours.includes(view.turn);
    setClasses(this.element, {
      muted,
      acting: hasTurn || view.floor === seat.player,
      "turning-back": view.turning_back,
    });
    setAttribute(this.element, "data-phase", view.phase);
    setAttribute(this.element, "data-version", view.version);
    setAttribute(this.element, "data-child", hasTurn ? ours.indexOf(view.turn) : null);
    setAttribute(
      this.element,
      "data-pending",
      this.seats().some(({ unanswered }) => unanswered.length > 0),
    );
    this.drawnAtMs = performance.now();
  }

  /** The most pressing thing to say. @param {View} view @param {Look} look @param {boolean} muted */
  bubble(view, look, muted) {
    const { seat, hand } = this;
    const [caller, called] = [this.news.player(view.floor), calledPotion(view)];
    const awaited = hand.claim && hand.claim.type !== "pass";
    if (awaited && performance.now() - this.tappedAtMs > QUICK_VERDICT_MS) return plainBubble("heard");
    if (this.stage.saying) return this.stage.saying;
    if (muted && seat.you?.mistake) return mistakeBubble(seat.you.mistake, look);
    if (caller && called)
      return caller.id === seat.player ? needBubble(called, true) : callBubble(caller, called);
    if (muted) return plainBubble("muted");
    if (this.racing)
      return plainBubble(view.held ? "held" : view.claim === "call" ? "how_to_call" : "how_to_shout");
    const player = this.news.player(view.turn);
    if (view.turning_back) return plainBubble("remember");
    if (player && !this.ours.includes(player.id)) return watchBubble(player);
    if (hand.filled < 2) return plainBubble("how_to_flip");
    const thirdHelps =
      hand.filled === 2 && view.cards.length > 2 && view.potions.some(({ count }) => count > 2);
    return plainBubble(thirdHelps ? "brew_flip_or_pass" : "brew_or_pass");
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
    clearInterval(this.ticker);
    this.cards.close();
    this.players.close();
  }
}
