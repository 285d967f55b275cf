// Today's ten minutes on the wall: where the class has got to, and the finale.

import { avatar, glyph } from "../shared/board.js";
import { prizeBottle } from "../shared/potion-art.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { potionCount } from "./brews.js";
import { childrenAt } from "./children.js";
import { brewColour, times, vat } from "./vat.js";

/** @typedef {import("../shared/messages.js").ProjectorView} Room */

const STAGE_ICONS = { warm_up: "hand", race: "lightning", finale: "star" };
const CONFETTI = 40;

/** It has no clock, since nobody should hurry over a task. */
export const stageTrack = (/** @type {Room} */ { routine }) =>
  routine &&
  h(
    "ul",
    { class: "stages" },
    Object.entries(STAGE_ICONS).map(([stage, icon]) =>
      h(
        "li",
        { "aria-current": stage === routine.stage && "step" },
        glyph(icon),
        h("span", { class: stage !== routine.stage && "visually-hidden" }, t(`projector.stage.${stage}`)),
      ),
    ),
  );

/** Every child's animal dances round the cauldron, all alike, whatever each has put in. */
export function finale(/** @type {Room} */ room) {
  const children = childrenAt(room);
  const half = Math.ceil(children.length / 2);
  const across = Math.max(2, Math.ceil(Math.sqrt(half * 0.6)));
  const dancers = (/** @type {typeof children} */ some) =>
    h(
      "div",
      { class: "dancers", "--across": across, "--rows": Math.ceil(half / across) },
      some.map(({ key, picture, wears }, n) => h("div", { key, "--beat": n % 4 }, avatar(picture, wears))),
    );
  const confetti = times(CONFETTI, (n) =>
    h("i", { "--across": n / CONFETTI, "--beat": (n * 7) % 11, "--paint": brewColour(n) }, glyph("star")),
  );
  // It has no number, which would be read as part of the count.
  const bottle = built("prize", () => prizeBottle({ colour: "purple" }));
  return h(
    "main",
    { key: "finale", class: "finale" },
    h("h1", {}, t("projector.well_done")),
    dancers(children.slice(0, half)),
    vat(room, true),
    dancers(children.slice(half)),
    room.brewed > 0 && h("p", { class: "raced" }, bottle, potionCount(room.brewed)),
    h("div", { class: "confetti", "aria-hidden": "true" }, confetti),
  );
}
