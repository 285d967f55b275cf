// Icons on a grid of 24, in the colour of the text around them.

import { svg } from "./dom.js";
import { box, circle } from "./drawing.js";

const SPEAKER = "M3 9.5h3.5L11 5.5v13l-4.5-4H3z";
const LOCK = box(5, 11, 14, 10, 2.5) + "M12 15v2";
const TRAY = "M4 16v2a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-2";
const PERSON = circle(9, 8, 3.5) + "M2.5 20a6.5 5.5 0 0 1 13 0";
const SIGNAL = circle(12, 19, 0.8);

/**
 * Each is its outline, then any part that is solid.
 * @type {Record<string, string[]>}
 */
const ICONS = {
  play: ["", "M7.5 5v14L19 12z"],
  pause: ["", "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z"],
  stop: ["", box(6, 6, 12, 12, 1)],
  again: ["M19.5 14.5A8 8 0 1 1 19 8.5M20 3.5V9h-5.5"],
  deal: [box(10, 4, 11, 16, 2) + "M3 8h3.5M2 12h4.5M3 16h3.5"],
  check: ["M4.5 12.5l5 5.5 10-12"],
  cross: ["M6 6l12 12M18 6L6 18"],
  plus: ["M12 5v14M5 12h14"],
  minus: ["M5 12h14"],
  equals: ["M5 9h14M5 15h14"],
  hand: [
    "M8 14V4a2 2 0 0 1 4 0v6l6 1q2.5.6 2.2 3l-.7 4q-.8 4-5 4h-2q-2.5 0-4-2l-4.7-6c-1-2 1.2-3.2 2.5-1.8z",
  ],
  star: ["", "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1L7.6 14 3 9.6l6.3-.8z"],
  trophy: ["M7 6H3q0 6 5 6M17 6h4q0 6-5 6M12 15v5M8 20.5h8", "M7.5 3.5h9V10a4.5 4.5 0 0 1-9 0z"],
  hourglass: ["M5.5 3h13M5.5 21h13M7 3c0 7 4 6 4 9s-4 2-4 9M17 3c0 7-4 6-4 9s4 2 4 9", "M9 20l3-2 3 2z"],
  lightning: ["", "M13.5 3L6 13.5h5.5l-1 7.5L18 10.5h-5.5z"],
  mute: [
    "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM10 8.5v4M14 8.5v4",
  ],
  sleep: ["M10 4.5a8.3 8.3 0 1 0 9.5 10A7.5 7.5 0 0 1 10 4.5zM16 3h5l-5 6h5"],
  wifi: ["M2.5 8.5a14 14 0 0 1 19 0M5.5 12a9.5 9.5 0 0 1 13 0M8.7 15.3a5 5 0 0 1 6.6 0", SIGNAL],
  "wifi-slow": ["M5.5 12A9.5 9.5 0 0 1 15 10M8.7 15.3a5 5 0 0 1 6.6 0M20 5v7M20 16v.1", SIGNAL],
  "wifi-off": [
    "M2.5 8.5l2-1.5M11 4.8q6-.3 10.5 3.7M5.5 12q1.5-1.5 4-2.2M16 10.3l2.5 1.7M8.7 15.3q2-1.6 5-1M3.5 3l17 18",
    SIGNAL,
  ],
  sound: ["M15 9a4.5 4.5 0 0 1 0 6M18 5.5a9 9 0 0 1 0 13", SPEAKER],
  "sound-off": ["M16 9.5l5 5M21 9.5l-5 5", SPEAKER],
  lock: [LOCK + "M8 11V7a4 4 0 0 1 8 0v4"],
  unlock: [LOCK + "M8 11V7a4 4 0 0 1 7.7-1.5"],
  people: [PERSON + "M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15q3.5 1.5 3.5 5"],
  "person-plus": [PERSON + "M19 8v6M16 11h6"],
  question: ["M7.5 8a4.5 4.5 0 1 1 7 3.7Q12 13 12 15", circle(12, 20, 0.5)],
  home: ["M2.5 11.5L12 3l9.5 8.5M5 10v10.5h4.5v-6h5v6H19V10"],
  backspace: ["M8.5 5H20q2 0 2 2v10q0 2-2 2H8.5L2 12zM11.5 9.5l5 5M16.5 9.5l-5 5"],
  "arrow-left": ["M20 12H4M11 5l-7 7 7 7"],
  "arrow-right": ["M4 12h16M13 5l7 7-7 7"],
  flip: [box(7, 10, 10, 12, 2) + "M3.5 8Q11-2 20 7M20.5 2.5v5h-5"],
  pass: ["M19 5v14", "M5 6v12l9.5-6z"],
  eye: ["M2 12q4-7 10-7t10 7q-4 7-10 7T2 12z", circle(12, 12, 2)],
  print: ["M7 8V3h10v5M7 17H3v-7q0-2 2-2h14q2 0 2 2v7h-4M7 13.5h10V21H7z"],
  download: [TRAY + "M12 4v11M7.5 10.5L12 15l4.5-4.5"],
  upload: [TRAY + "M12 15V4M7.5 8.5L12 4l4.5 4.5"],
  pencil: ["M4 20l1-5L16 4q1-1 2 0l2 2q1 1 0 2L9 19zM14 6.5l3.5 3.5"],
  trash: ["M4 6.5h16M9 6V3h6v3M6 7l1 14h10l1-14M10.2 11v6M13.8 11v6"],
  undo: ["M8.5 4L4 8.5 8.5 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9"],
  shuffle: ["M3 7c9 0 6 10 17 10M3 17c9 0 6-10 17-10M18 3.5L21.5 7 18 10.5M18 13.5l3.5 3.5-3.5 3.5"],
  chart: ["M3.5 3.5v17h17M8.5 16v-4M13.5 16V6M18.5 16V9.5"],
  screen: [box(2.5, 4, 19, 12.5, 2) + "M12 17v3.5M8 20.5h8"],
  gear: [
    circle(12, 12, 2.6) +
      "M10.2 2.5h3.6l.7 3 1.9 1.1 2.9-.9 1.8 3.1-2.2 2.1v2.2l2.2 2.1-1.8 3.1-2.9-.9-1.9 1.1-.7 3h-3.6l-.7-3-1.9-1.1-2.9.9-1.8-3.1 2.2-2.1v-2.2L2.9 8.8l1.8-3.1 2.9.9 1.9-1.1z",
  ],
  warning: ["M12 3l10 17.5H2zM12 10v4M12 17.3v.1"],
  heart: ["", "M12 20C-4 10 7-1 12 8c5-9 16 2 0 12z"],
  megaphone: ["M3 9.5h5L17 4v15l-9-4.5H3zM7 15l1.5 5.5M20.5 9.5q1.5 2 0 4"],
  tablet: [box(4.5, 2.5, 15, 19, 2.5) + "M11 18h2"],
  split: [box(2, 4, 20, 16, 2.5) + "M12 4v16", circle(7, 12, 1.2) + circle(17, 12, 1.2)],
  clock: [circle(12, 12, 9) + "M12 7v5l3.5 2"],
  power: ["M12 3v9M7 6.2a8 8 0 1 0 10 0"],
  pin: ["M12 15v7M8 3h8", "M10 3h4v7l4 4.5H6l4-4.5z"],
  key: [circle(7.5, 16, 4.5) + "M11 12.5L20 3.5M17 7l3.5 3.5M14 10l2 2"],
};

// These turn round where a page reads from right to left.
const POINTING = ["arrow-left", "arrow-right", "pass", "megaphone"];

/** @param {string} name */
export function icon(name) {
  if (!(name in ICONS)) throw new Error(`No icon called ${name}`);
  const [outline, solid] = ICONS[name];
  return svg(
    "svg",
    { class: POINTING.includes(name) ? "icon points" : "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    outline && svg("path", { d: outline }),
    solid && svg("path", { d: solid, fill: "currentColor" }),
  );
}
