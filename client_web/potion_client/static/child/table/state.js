// All that a table is drawn from, and the only functions that change it.

import { holdsTens } from "../../shared/ten-frames.js";
import { announce } from "../announce.js";
import { piecesToShow } from "./kept.js";

/** @typedef {import("../../shared/messages.js").TableView} View */
/** @typedef {import("../../shared/messages.js").SeenCard} Card */
/** @typedef {import("../../shared/messages.js").TablePlayer} Player */
/** @typedef {import("../../shared/messages.js").PlacedPotion} Potion */
/** @typedef {import("../../shared/messages.js").RecentBrew} Brew */
/** @typedef {import("../net/seat.js").Seat} Seat */
/** @typedef {import("./bubbles.js").Bubble} Bubble */
/** @typedef {{kind: "card" | "potion" | "behind", place: number} | {kind: "pass"}} Target something to tap */
/** @typedef {{kind: "potion", place: number} | {kind: "potions" | "pass" | "turn" | "wait" | "veil"}} Wiggle */
/**
 * A potion that has just left the screen, for the finger that was on its way to it.
 * @typedef {object} JustWon
 * @property {Potion} potion
 * @property {readonly View[]} views those it was seen in
 * @property {readonly Card[]} chosen
 * @property {boolean} done whether the child has finished with it, so that such a tap means nothing
 * @property {number} untilMs
 */
/**
 * @typedef {object} Fields
 * @property {View} view the one on screen, which can be a frame behind the seat's
 * @property {number} viewAtMs
 * @property {import("./kept.js").Kept | null} kept
 * @property {import("./kept.js").Pieces} shown the view's potions and cards, or the kept ones in their place
 * @property {number | null} player whose view it is
 * @property {readonly (number | null)[]} ours all the children who play at this table from here
 * @property {boolean} online
 * @property {boolean} inTouch whether the server has been heard from lately
 * @property {boolean} pending whether any move of ours awaits its verdict
 * @property {import("../../shared/messages.js").Mistake | null} mistake
 * @property {readonly Card[]} chosen
 * @property {import("../net/outbox.js").Move | undefined} claim the move that awaits its verdict, flips aside
 * @property {readonly number[]} heard the ids of the cards that have been sent
 * @property {number} filled how many of a potion's slots the cards in hand would fill
 * @property {number | null} selected the id of the potion that the child last asked about
 * @property {number} tappedAtMs
 * @property {readonly JustWon[]} justWon
 * @property {{places: readonly number[], untilMs: number}} swapped where a card has just taken another's place
 * @property {{bubble: Bubble, untilMs: number, drawn: boolean} | null} passing
 * @property {{winner: Player, rival: Player, untilMs: number} | null} race
 * @property {{n: number, atMs: number}} lastBrew
 * @property {readonly Brew[]} inFlight brews whose potions have not reached their shelves
 * @property {readonly Brew[]} takingOff those whose flights the next frame begins
 * @property {readonly Wiggle[]} wiggles what the next frame draws the eye to
 * @property {{target: Target | null} | null} guide while there is one, only its target answers
 * @property {Target | {kind: "cards"} | null} suggested what the hand points at, while all the pieces still answer
 * @property {Bubble | null} standing what the cauldron says when it has no news, in place of how to play
 * @property {import("../../shared/pieces.js").Look["faces"]} faces
 * @property {boolean} calm whether there are no countdowns, and a tap counts when the finger lifts
 * @property {boolean} tens whether whole tens have lain here, so that 10 and 20 are drawn as rods
 */
/** @typedef {Readonly<Fields>} TableState as other modules see it */

/** What happened before the table opened is no news. @param {Seat} seat @returns {TableState} */
export function newTable(seat) {
  const view = /** @type {View} */ (seat.view);
  const lastBrew = { n: Math.max(-1, ...view.brews.map(({ n }) => n)), atMs: -Infinity };
  return {
    ...{ view, viewAtMs: 0, player: seat.player, ours: [], online: true, pending: false, mistake: null },
    ...{ kept: null, shown: view, swapped: { places: [], untilMs: 0 }, inTouch: true },
    ...{ chosen: [], claim: undefined, heard: [], filled: 0, selected: null, tappedAtMs: 0, justWon: [] },
    ...{ passing: null, race: null, lastBrew, inFlight: [], takingOff: [], wiggles: [], guide: null },
    ...{ suggested: null, standing: null, tens: false, ...seat.own },
  };
}

/** @param {Fields} state @param {Seat} seat @param {Seat[]} seats */
export function see(state, seat, seats) {
  state.view = seat.view ?? state.view;
  state.viewAtMs = seat.viewAtMs;
  state.tens ||= holdsTens(state.view);
  // One table for several children shows what suits them all.
  state.faces = seats.every(({ own }) => own.faces === seat.own.faces) ? seat.own.faces : "both";
  state.calm = seats.some(({ own }) => own.calm);
  state.online = seat.status === "online";
  state.inTouch = state.online && !seat.link.isQuiet;
  state.mistake = seat.you?.mistake ?? null;
  state.ours = seats.map(({ player }) => player);
  state.pending = seats.some(({ unanswered }) => unanswered.length > 0);
}

/** @param {Fields} state @param {readonly Card[]} cards */
export function choose(state, cards) {
  state.chosen = cards;
}

/** @param {Fields} state @param {Potion} potion */
export function select(state, { id }) {
  state.selected = id;
}

/** @param {Fields} state @param {Pick<Fields, "claim" | "heard" | "filled">} hand */
export function showHand(state, { claim, heard, filled }) {
  Object.assign(state, { claim, heard, filled });
}

/** @param {Fields} state */
export function noteTap(state) {
  state.tappedAtMs = performance.now();
}

/** @param {Fields} state @param {Fields["kept"]} [kept] */
export function showPieces(state, kept = null) {
  state.kept = kept;
  state.shown = piecesToShow(state.view, kept);
}

/** @param {Fields} state @param {Fields["swapped"]} swapped */
export function noteSwapped(state, swapped) {
  state.swapped = swapped;
}

/** @param {Fields} state @param {JustWon} won */
export function keepWon(state, won) {
  state.justWon = [...state.justWon.filter(({ potion }) => potion.place !== won.potion.place), won];
}

/** @param {Fields} state @param {Bubble} bubble @param {number} forMs */
export function say(state, bubble, forMs) {
  state.passing = { bubble, untilMs: performance.now() + forMs, drawn: false };
  announce(bubble.words);
}

/** @param {Fields} state @param {string[]} [kinds] without them, whatever is being said */
export function hush(state, kinds) {
  if (!kinds || kinds.includes(state.passing?.bubble.kind ?? "")) state.passing = null;
}

/** @param {Fields} state @param {Player} winner @param {Player} rival @param {number} forMs */
export function showRace(state, winner, rival, forMs) {
  state.race = { winner, rival, untilMs: performance.now() + forMs };
}

/** @param {Fields} state @param {Brew} brew */
export function showBrew(state, brew) {
  state.lastBrew = { n: brew.n, atMs: performance.now() };
  state.race = null;
  state.inFlight = [...state.inFlight, brew];
  state.takingOff = [...state.takingOff, brew];
}

/** @param {Fields} state @param {Brew} brew */
export function land(state, brew) {
  state.inFlight = state.inFlight.filter((each) => each !== brew);
}

/** @param {Fields} state @param {Wiggle} part */
export function drawEyeTo(state, part) {
  state.wiggles = [...state.wiggles, part];
}

/** @param {Fields} state @param {Target | null} target */
export function pointAt(state, target) {
  state.guide = { target };
}

/** @param {Fields} state @param {Fields["suggested"]} target */
export function suggest(state, target) {
  state.suggested = target;
}

/** @param {Fields} state @param {Bubble | null} bubble */
export function keepSaying(state, bubble) {
  state.standing = bubble;
}

/** @param {Fields} state */
export function forgetTens(state) {
  state.tens = false;
}

/** @param {Fields} state */
export function noteDrawn(state) {
  state.takingOff = [];
  state.wiggles = [];
  if (state.passing) state.passing.drawn = true;
}

/** The bubble that is passing by, if its time is not up. @param {TableState} state */
export const saying = ({ passing }) =>
  passing && performance.now() < passing.untilMs ? passing.bubble : null;

/** @param {TableState} state @param {number | null} id */
export const playerOf = ({ view }, id) => view.players.find((player) => player.id === id);

/** @param {TableState} state */
export const isMuted = (state) =>
  Boolean(playerOf(state, state.player)?.muted) && state.view.phase !== "over";

/** @param {TableState} state @returns {import("../../shared/pieces.js").Look} */
export const lookOf = ({ view, faces, tens }) => ({ colour: view.colour, faces, tens });

/** A time that the view gave, as it stands now. @param {TableState} state @param {number | null | undefined} thenMs */
export function leftNow({ view, viewAtMs }, thenMs) {
  if (thenMs == null) return null;
  return Math.max(0, thenMs - (view.phase === "playing" ? performance.now() - viewAtMs : 0));
}

/** A script may call a number without naming a potion. @param {View} view */
export function calledPotion({ call, potions }) {
  if (!call) return undefined;
  return potions.find(({ id }) => id === call.potion) ?? potions.find(({ number }) => number === call.number);
}

/** With fewer cards, a tap on the potion is a question and not an answer. @param {Potion} potion */
export const fewestCards = ({ count }) => Math.min(2, count);

/** The potion that the hints picture: the one asked about, or else one that suits the cards in hand.
 * @param {TableState} state @returns {Potion | undefined} */
export const potionInHand = ({ shown: { potions }, selected, filled }) =>
  potions.find(({ id }) => id === selected) ?? potions.find(({ count }) => count >= filled) ?? potions[0];
