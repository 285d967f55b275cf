// Finds what is new in a view, and tells it once: by bubble, flight, sound and screen reader.

import { gameOf } from "../../shared/games.js";
import { cardLabel, playerLabel, potionLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { speak, speakNumber, speakSum } from "../voice.js";
import { brewBubble, callBubble, lateBubble, mistakeBubble, plainBubble, question } from "./bubbles.js";
import { HINT_MS } from "./prompts.js";
import { calledPotion, drawEyeTo, hush, lookOf, playerOf, say, saying, showBrew, showRace } from "./state.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {import("../../shared/pieces.js").Look} Look */
/** @typedef {import("../net/seat.js").Seat} Seat */

const BREW_MS = 3000;
const LATE_MS = 3500;
const RACE_MS = 3500;
// A lone child's mute lifts in 3 seconds, which is too soon to have counted the dots.
const MISTAKE_MS = 7000;
// Refusals that mean only that the table has moved on.
const GONE = ["stale", "gone", "bad_cards"];

export class News {
  /** @param {import("./state.js").TableState} state */
  constructor(state) {
    this.state = state;
    this.racesSeen = new Set(this.closeRaces(state.view).map(({ n }) => n));
    /** @type {Map<number | null, string>} */
    this.mistakesSeen = new Map();
  }

  /** @param {View} before the view that the state's has replaced @param {Seat[]} seats */
  tell(before, seats) {
    const [{ view }, look] = [this.state, lookOf(this.state)];
    if (view !== before) {
      this.tellBrews(view);
      this.tellPieces(before, view, look);
      this.tellTable(before, view);
      this.tellRaces(view);
    }
    this.tellMistakes(seats, look);
  }

  /** @param {import("../../shared/messages.js").Verdict} verdict @param {Seat} seat */
  tellVerdict({ result, reason }, { you }) {
    const { racing } = gameOf(this.state.view);
    if (result === "late") {
      say(this.state, you?.last_late ? lateBubble(you.last_late) : plainBubble("gone", this.state), LATE_MS);
      cue("late");
      if (you?.last_late) speakSum(you.last_late);
    } else if (racing && GONE.includes(reason ?? "")) {
      say(this.state, plainBubble("gone", this.state), HINT_MS);
    } else if (reason === "three_up") {
      say(this.state, plainBubble("brew_or_pass", this.state), HINT_MS);
      drawEyeTo(this.state, { kind: "pass" });
    }
  }

  /** @param {View} view */
  tellBrews(view) {
    const { state } = this;
    for (const brew of view.brews.filter(({ n }) => n > state.lastBrew.n)) {
      const ours = state.ours.includes(brew.player);
      showBrew(state, brew);
      const bubble = brewBubble(playerOf(state, brew.player), brew, ours);
      // A late answer's verdict can come in the same frame as the brew that beat it, and its praise wins.
      // The dots of a mistake stay to be counted.
      const said = saying(state)?.kind;
      if (!ours && (said === "mistake" || (said === "late" && !state.passing?.drawn))) announce(bubble.words);
      else say(state, bubble, BREW_MS);
      cue(ours ? "brewed" : "bubbles");
      if (ours) speakSum(brew.equation);
    }
  }

  /** @param {View} before @param {View} view @param {Look} look */
  tellPieces(before, view, look) {
    const shown = view.cards.filter(
      (card) =>
        card.value !== null && !before.cards.some(({ id, value }) => id === card.id && value !== null),
    );
    for (const card of shown) announce(cardLabel(card, look));
    const { faceDown } = gameOf(view);
    if (shown.length) cue(faceDown ? "choose" : "deal");
    if (shown.length && faceDown) speakNumber(shown[0].value);
    for (const potion of view.potions) {
      if (!before.potions.some(({ id }) => id === potion.id)) announce(potionLabel(potion, look));
    }
    for (const card of view.cards) {
      if (view.glow.includes(card.id) && !before.glow.includes(card.id)) {
        announce(t("child.card_glows", { card: cardLabel(card, look) }));
      }
    }
  }

  /** @param {View} before @param {View} view */
  tellTable(before, view) {
    const [caller, potion] = [playerOf(this.state, view.floor), calledPotion(view)];
    if (caller && potion && view.floor !== before.floor) {
      if (caller.id === this.state.player || saying(this.state)?.kind !== "mistake") hush(this.state);
      announce(callBubble(caller, potion).words);
      speak(question(potion) ?? String(potion.number));
    }
    const isMuted = (/** @type {View} */ { players }) =>
      players.some(({ id, muted }) => muted && id === this.state.player);
    if (isMuted(before) && !isMuted(view)) {
      announce(t("child.wait.over"));
      cue("turn");
    }
    if (before.phase === "paused" && view.phase === "playing") announce(t("child.resumed"));
  }

  /** A rival can be added to a race after its brew was shown. @param {View} view */
  closeRaces(view) {
    const me = this.state.player;
    return view.races.flatMap(({ n, winner, rivals }) => {
      const rival = rivals.find(({ player, close }) => close && (winner === me || player === me));
      return rival ? [{ n, winner, rival: rival.player }] : [];
    });
  }

  /** @param {View} view */
  tellRaces(view) {
    for (const race of this.closeRaces(view).filter(({ n }) => !this.racesSeen.has(n))) {
      this.racesSeen.add(race.n);
      const [winner, rival] = [playerOf(this.state, race.winner), playerOf(this.state, race.rival)];
      if (!winner || !rival) continue;
      showRace(this.state, winner, rival, RACE_MS);
      announce(t("child.race.told", { winner: playerLabel(winner), rival: playerLabel(rival) }));
    }
  }

  /** @param {Seat[]} seats @param {Look} look */
  tellMistakes(seats, look) {
    for (const { player, you, me } of seats) {
      if (!you) continue;
      const key = JSON.stringify(you.mistake);
      const seen = this.mistakesSeen.get(player);
      this.mistakesSeen.set(player, key);
      // One that was made before the table opened still matters only to a child who is muted for it.
      if (!you.mistake || seen === key || (seen === undefined && !me?.muted)) continue;
      say(this.state, mistakeBubble(you.mistake, look), MISTAKE_MS);
      if (seen === undefined) continue;
      cue("wrong");
      speakMistake(you.mistake, look);
    }
  }
}

/** What the cards do make, or else what was wrong with them.
 * @param {import("../../shared/messages.js").Mistake} mistake @param {Look} look */
export function speakMistake(mistake, look) {
  const { reason, equation } = mistake;
  if (reason === "sum" && equation && equation.result >= 0) speakSum(equation);
  else speak(mistakeBubble(mistake, look).words);
}
