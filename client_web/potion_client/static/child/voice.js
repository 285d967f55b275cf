// Numbers, sums and the few instructions, spoken by an offline voice. Nothing depends on it.

import { language, t } from "../shared/text.js";
import { audible } from "./sound.js";

// Voices can be slow to answer, and the tap must show first.
const AFTER_THE_TAP_MS = 60;

/** Whose words these are, and whose were last spoken. A screen has one voice for all its children.
 * @type {unknown[]} */
let [speaker, lastSpeaker] = [null, null];

/** @param {unknown} pane */
export function speakFor(pane) {
  speaker = pane;
}

/** Any other voice would send the words to another host. @param {string} wanted */
function offlineVoice(wanted) {
  const voices = speechSynthesis.getVoices().filter(({ localService }) => localService);
  const first = (/** @type {string} */ tag) =>
    voices.find(({ lang }) => `${lang.replace("_", "-")}-`.toLowerCase().startsWith(`${tag.toLowerCase()}-`));
  return first(wanted) ?? first(wanted.split("-")[0]);
}

/** @param {string} words @param {"number" | "sum" | "instruction"} kind */
function utter(words, kind) {
  if (!audible() || !window.speechSynthesis) return;
  const [who, wanted] = [speaker, language()];
  setTimeout(() => {
    const voice = offlineVoice(wanted);
    if (!voice) return;
    // A child cuts short only their own words, and never with an instruction. A late number would mislead.
    const waits = speechSynthesis.speaking && (who !== lastSpeaker || kind === "instruction");
    if (waits && (kind === "number" || speechSynthesis.pending)) return;
    if (!waits) speechSynthesis.cancel();
    lastSpeaker = who;
    const utterance = new SpeechSynthesisUtterance(words.replace(/[\u2068\u2069]/g, ""));
    speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
  }, AFTER_THE_TAP_MS);
}

export const speakNumber = (/** @type {number | null} */ number) => utter(String(number), "number");

export const speak = (/** @type {string} */ instruction) => utter(instruction, "instruction");

/** As a teacher says it: "4 and 1 make 5". @param {import("../shared/messages.js").Equation} equation */
export function speakSum({ terms, sign, result }) {
  const added = () => terms.map(String).reduce((first, second) => t("child.spoken.and", { first, second }));
  const [first, second] = terms;
  utter(
    sign === "+"
      ? t("child.spoken.add", { terms: added(), result })
      : t("child.spoken.take", { first, second, result }),
    "sum",
  );
}
