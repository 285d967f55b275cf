// The class's cauldron, with a belly all of glass so that one drop shows. vat.css gives the brew its level and colours.

import { svg } from "../shared/dom.js";
import { box, circle, GOLD, INK, line, piece, shape } from "../shared/drawing.js";

const BELLY = "M24 32C0 62 14 106 60 106s60-44 36-74z";

const part = (/** @type {string} */ kind, /** @type {string} */ d) => svg("path", { class: kind, d });

export const vatArt = () =>
  piece(
    "piece-vat",
    120,
    120,
    svg("clipPath", { id: "belly" }, svg("path", { d: BELLY })),
    part("bubbles", circle(34, 15, 3) + circle(49, 9, 4) + circle(74, 12, 5) + circle(89, 16, 2.5)),
    line(circle(11, 52, 8) + circle(109, 52, 8), GOLD, 3.5),
    line("M34 98l-6 14M86 98l6 14", "#7d68c0", 10),
    part("earlier-brew", BELLY),
    svg("g", { "clip-path": "url(#belly)" }, part("brew", `M0 106${"q5-3 10 0t10 0".repeat(6)}v80H0z`)),
    line(BELLY, "#7d68c0", 4),
    line("M23 54q-4 12 1 24", "#ffffffaa", 3),
    shape(box(15, 22, 90, 12, 6), "#7d68c0", "#bdaef0", 2),
    svg(
      "g",
      { class: "awake" },
      shape(`${circle(47, 63, 4)}${circle(73, 63, 4)}M52 71h16a8 8 0 0 1-16 0z`, INK),
    ),
    svg("g", { class: "asleep" }, line("M42 63q5 5 10 0M68 63q5 5 10 0M56 75h8", INK, 2.4)),
    shape("M43 119q-5-7 3-14 1 5 5 6 0-9 9-14 9 5 9 14 4-1 5-6 8 7 3 14z", "#ff8a3d"),
    shape("M54 119q-2-7 6-13 8 6 6 13z", GOLD),
  );
