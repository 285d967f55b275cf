// Short cues made in the browser. Nothing depends on them.

import { deviceStore } from "../shared/store.js";

/** Each cue is a wave, the seconds between its notes, its loudness, and the notes in semitones from A4.
 * @satisfies {Record<string, [OscillatorType, number, number, number[]]>} */
const CUES = {
  choose: ["sine", 0.05, 0.16, [7, 12]],
  release: ["sine", 0.05, 0.12, [7, 3]],
  deal: ["triangle", 0.04, 0.05, [-2]],
  heard: ["triangle", 0.05, 0.14, [3, 10]],
  hint: ["sine", 0.11, 0.12, [3, 3]],
  brewed: ["triangle", 0.085, 0.2, [3, 7, 10, 15, 19, 22]],
  bubbles: ["sine", 0.06, 0.09, [-5, 0, -2, 5]],
  late: ["triangle", 0.1, 0.18, [10, 15, 19]],
  wrong: ["sine", 0.17, 0.14, [-2, -5]],
  turn: ["triangle", 0.13, 0.18, [10, 15]],
  start: ["triangle", 0.2, 0.2, [3, 3, 3, 15]],
  fanfare: ["triangle", 0.14, 0.2, [3, 3, 7, 10, 7, 10, 15]],
};

const SAME_MOMENT_S = 0.05;

/** @type {AudioContext | null} */
let audio = null;
let last = { name: "", atSeconds: 0 };
let teacherAllows = true;
let childAllows = deviceStore.get("silent") !== true;

export const audible = () => teacherAllows && childAllows && !document.hidden;

export const soundIsAllowed = () => teacherAllows;
export const soundIsOn = () => childAllows;

/** @param {boolean} allowed */
export function allowSound(allowed) {
  if (teacherAllows && !allowed) window.speechSynthesis?.cancel();
  teacherAllows = allowed;
}

export function toggleSound() {
  childAllows = !childAllows;
  deviceStore.set("silent", childAllows ? null : true);
}

/** iOS suspends audio at each screen lock, and lets it go on only from inside a tap. */
export function resumeSoundOnTaps() {
  const resume = () => {
    if (!audible() || !window.AudioContext) return;
    if (!audio || audio.state === "closed") audio = new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["click", "touchend", "keydown"]) addEventListener(type, resume, true);
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  if (!audible() || audio?.state !== "running") return;
  // Children side by side all see the same card dealt.
  if (name === last.name && audio.currentTime - last.atSeconds < SAME_MOMENT_S) return;
  last = { name, atSeconds: audio.currentTime };
  const [wave, stepSeconds, loudness, notes] = CUES[name];
  const oscillator = audio.createOscillator();
  const volume = audio.createGain();
  oscillator.type = wave;
  volume.gain.value = 0;
  let start = audio.currentTime;
  for (const note of notes) {
    oscillator.frequency.setValueAtTime(440 * 2 ** (note / 12), start);
    volume.gain.setTargetAtTime(loudness, start, 0.004);
    volume.gain.setTargetAtTime(0, start + 0.02, stepSeconds * 0.7);
    start += stepSeconds;
  }
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(start + stepSeconds * 3);
}
