// Finds what is new in a view, and tells it once: by bubble, flight, sound and screen reader.

import { gameOf } from "../../shared/games.js";
import { cardLabel, potionLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue, speak } from "../sound.js";
import { brewBubble, callBubble, mistakeBubble } from "./bubbles.js";
import { flyBrew } from "./flights.js";
import { calledPotion } from "./potions.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Look} Look */

const BREW_MS = 3000;
// A lone child's mute lifts in 3 seconds, which is too soon to have counted the dots.
const MISTAKE_MS = 7000;

export class News {
  /** What happened before the screen opened is no news.
   * @param {import("./table.js").TableScreen} table @param {View} view */
  constructor(table, view) {
    this.table = table;
    this.view = view;
    this.brewSeen = Math.max(-1, ...view.brews.map(({ n }) => n));
    this.brewedAtMs = -Infinity;
    this.racesSeen = new Set(this.closeRaces(view).map(({ n }) => n));
    /** @type {Map<number | null, string>} */
    this.mistakesSeen = new Map();
  }

  /** Call it before the view is drawn, while measuring the page is free. @param {View} view @param {Look} look */
  tell(view, look) {
    const before = this.view;
    this.view = view;
    if (view !== before) {
      this.tellBrews(view);
      this.tellPieces(before, view, look);
      this.tellTable(before, view);
      this.tellRaces(view);
    }
    this.tellMistakes(look);
  }

  /** @param {number | null} id */
  player(id) {
    return this.view.players.find((player) => player.id === id);
  }

  /** @param {View} view */
  tellBrews(view) {
    const { stage } = this.table;
    for (const brew of view.brews.filter(({ n }) => n > this.brewSeen)) {
      this.brewSeen = brew.n;
      this.brewedAtMs = performance.now();
      const ours = this.table.ours.includes(brew.player);
      this.fly(brew, ours);
      stage.raceUntilMs = 0;
      const bubble = brewBubble(this.player(brew.player), brew, ours);
      // A late answer's verdict can come in the same frame as the brew that beat it, and its praise wins.
      if (stage.saying?.kind === "late" && !ours && this.table.praisedAtMs > this.table.drawnAtMs) {
        announce(bubble.words);
      } else stage.say(bubble, BREW_MS);
      cue(ours ? "brewed" : "bubbles");
      if (ours) speak(String(brew.potion.number));
    }
  }

  /** @param {import("../types.js").Brew} brew @param {boolean} ours */
  async fly(brew, ours) {
    const { stage, cards, players, flights, redraw } = this.table;
    const chip = players.chips.get(brew.player);
    const drawn = cards.places.filter(({ card }) => brew.cards.some(({ id }) => id === card?.id));
    const shelf = chip?.isConnected ? chip : players.element;
    players.inFlight.push(brew.player);
    await flyBrew(
      flights,
      { cards: drawn.map(({ face }) => face), cauldron: stage.cauldron, shelf },
      brew.potion,
      ours,
    );
    players.inFlight.splice(players.inFlight.indexOf(brew.player), 1);
    redraw();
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
    if (shown.length && faceDown) speak(String(shown[0].value));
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
    const [caller, potion] = [this.player(view.floor), calledPotion(view)];
    if (caller && potion && view.floor !== before.floor) {
      this.table.stage.passing = null;
      announce(callBubble(caller, potion).words);
      speak(String(potion.number));
    }
    const isMuted = (/** @type {View} */ { players }) =>
      players.some(({ id, muted }) => muted && id === this.table.seat.player);
    if (isMuted(before) && !isMuted(view)) {
      announce(t("child.wait.over"));
      cue("turn");
    }
    if (before.phase === "paused" && view.phase === "playing") announce(t("child.resumed"));
  }

  /** A rival can be added to a race after its brew was shown. @param {View} view */
  closeRaces(view) {
    const me = this.table.seat.player;
    return view.races.flatMap(({ n, winner, rivals }) => {
      const rival = rivals.find(({ player, close }) => close && (winner === me || player === me));
      return rival ? [{ n, winner, rival: rival.player }] : [];
    });
  }

  /** @param {View} view */
  tellRaces(view) {
    for (const race of this.closeRaces(view).filter(({ n }) => !this.racesSeen.has(n))) {
      this.racesSeen.add(race.n);
      const [winner, rival] = [this.player(race.winner), this.player(race.rival)];
      if (winner && rival) this.table.stage.showRace(winner, rival);
    }
  }

  /** @param {Look} look */
  tellMistakes(look) {
    for (const { player, you } of this.table.seats()) {
      if (!you) continue;
      const key = JSON.stringify(you.mistake);
      const seen = this.mistakesSeen.get(player);
      this.mistakesSeen.set(player, key);
      if (!you.mistake || seen === undefined || seen === key) continue;
      this.table.stage.say(mistakeBubble(you.mistake, look), MISTAKE_MS);
      cue("wrong");
    }
  }
}
