// The class's cauldron of right sums. Each time that it is full it gives a star, and a new colour rises over the last.

import { glyph } from "../shared/board.js";
import { fillingOf } from "../shared/filling.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { vatArt } from "./vat-art.js";

const EMPTY_GLASS = "#d9d0f5";
const BREWS = ["#4fdcae", "#ff8fb8", "#ffd84d", "#62bfff", "#ffa14d", "#c08cff"];
const DROPS_IN_THE_AIR = 5;
const SPARKS = 10;

/** As few as let whole rows fit a box that is a third as high as it is wide. */
function starsAcross(/** @type {number} */ stars) {
  let across = 6;
  while (across * Math.floor(across / 3) < stars) across += 1;
  return across;
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const brewColour = (/** @type {number} */ index) => BREWS[index % BREWS.length];

/** @param {import("../shared/messages.js").ProjectorView} room
 * @param {boolean} [brimming] for the finale, wherever the last filling had got to */
export function vat({ sums: count, paused }, brimming = false) {
  const { stars, level } = fillingOf(count);
  const drops = times(Math.min(count, DROPS_IN_THE_AIR), (back) =>
    h("i", { key: count - back, class: "drop", "--across": ((count - back) * 3) % 7 }),
  );
  const look = {
    "--level": brimming ? 1 : level,
    "--brew": brewColour(stars),
    "--earlier-brew": stars ? brewColour(stars - 1) : EMPTY_GLASS,
  };
  return h(
    "div",
    { class: paused ? "vat paused" : "vat" },
    h(
      "div",
      // Made anew for each filling, so that the brew is never seen to sink.
      { key: stars, class: "vat-art", "aria-hidden": "true", ...look },
      drops,
      built("vat", vatArt),
      stars > 0 && times(SPARKS, (n) => h("i", { class: "spark", "--turn": n / SPARKS }, glyph("star"))),
      paused && h("div", { class: "pause-sign" }, glyph("pause")),
    ),
    paused
      ? h("p", { class: "look-up" }, glyph("eye"), t("projector.paused"))
      : h("p", {}, h("strong", {}, count), " ", t("projector.sums", { count })),
    h(
      "div",
      {
        class: "stars",
        role: "img",
        "aria-label": t("projector.stars", { count: stars }),
        "--across": starsAcross(stars),
      },
      times(stars, () => glyph("star")),
    ),
  );
}
