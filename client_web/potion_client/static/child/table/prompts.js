// Chooses what the cauldron says: unasked, and in answer to a tap that was no move.

import { gameOf } from "../../shared/games.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { cue } from "../sound.js";
import { speak } from "../voice.js";
import { callBubble, mistakeBubble, needBubble, plainBubble, watchBubble } from "./bubbles.js";
import {
  calledPotion,
  drawEyeTo,
  fewestCards,
  isMuted,
  lookOf,
  playerOf,
  say,
  saying,
  select,
} from "./state.js";

/** @typedef {import("./state.js").TableState} TableState */
/**
 * @typedef {{kind: "need", potion: import("../../shared/messages.js").PlacedPotion}
 *   | {kind: "muted" | "call_first" | "floor_taken" | "too_many" | "not_your_turn"}} Hint
 */

export const HINT_MS = 2500;
// The potion lights up at the tap. The bubble joins in only if there is a wait, or it would flicker.
const QUICK_VERDICT_MS = 120;

/** The most pressing thing to say. @param {TableState} state */
export function pressingBubble(state) {
  const { view, claim, filled, mistake } = state;
  const [caller, called, passing] = [playerOf(state, view.floor), calledPotion(view), saying(state)];
  const awaited = claim && claim.type !== "pass";
  if (awaited && performance.now() - state.tappedAtMs > QUICK_VERDICT_MS)
    return plainBubble(state.inTouch ? "heard" : "unheard", state);
  if (passing) return passing;
  if (state.standing) return state.standing;
  if (isMuted(state) && mistake) return mistakeBubble(mistake, lookOf(state));
  if (caller && called)
    return caller.id === state.player ? needBubble(called, true, lookOf(state)) : callBubble(caller, called);
  if (isMuted(state)) return plainBubble("muted", state);
  if (gameOf(view).racing)
    return plainBubble(view.held ? "held" : view.claim === "call" ? "how_to_call" : "how_to_shout", state);
  const player = playerOf(state, view.turn);
  if (view.turning_back) return plainBubble("remember", state);
  if (player && !state.ours.includes(player.id)) return watchBubble(player);
  if (view.potions.every((potion) => filled < fewestCards(potion))) return plainBubble("how_to_flip", state);
  const anotherHelps = view.cards.length > filled && view.potions.some(({ count }) => count > filled);
  return plainBubble(anotherHelps ? "brew_flip_or_pass" : "brew_or_pass", state);
}

/** @param {TableState} state @param {Hint} hint */
export function giveHint(state, hint) {
  const { racing } = gameOf(state.view);
  // The second half of a double tap lands on the next potion, while the sum is still being shown.
  if (!racing && saying(state)?.kind === "brewed" && state.filled === 0) return;
  cue("hint");
  if (hint.kind === "need") {
    select(state, hint.potion);
    sayAloud(state, needBubble(hint.potion, racing, lookOf(state)));
    drawEyeTo(state, { kind: "potion", place: hint.potion.place });
  } else if (hint.kind === "call_first" || hint.kind === "too_many") {
    sayAloud(state, plainBubble(hint.kind === "too_many" ? "too_many" : "how_to_call", state));
    drawEyeTo(state, { kind: "potions" });
  } else if (hint.kind === "muted") {
    drawEyeTo(state, { kind: "wait" });
    announce(t("child.say.muted"));
    speak(t("child.say.muted"));
  } else {
    drawEyeTo(state, { kind: "turn" });
    announce(t("child.wait.turn"));
    speak(t("child.wait.turn"));
  }
}

/** @param {TableState} state @param {import("./bubbles.js").Bubble} bubble */
function sayAloud(state, bubble) {
  say(state, bubble, HINT_MS);
  speak(bubble.words);
}
