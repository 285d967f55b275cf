// What the class did in today's ten minutes.

import { cauldron } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { childrenOf } from "./state.js";

/** @param {import("../shared/messages.js").TeacherView} room */
export function finale(room) {
  const children = new Set(childrenOf(room).map(({ id }) => id));
  const racers = room.tables
    .flatMap(({ view }) => (view.phase === "over" ? view.players : []))
    .filter(({ id }) => children.has(id));
  const winners = racers.filter(({ won }) => won.length > 0);
  const figure = (/** @type {string | number} */ number, /** @type {string} */ words) =>
    h("li", {}, h("strong", {}, number), " ", words);
  return h(
    "section",
    { key: "finale", class: "panel finale stack" },
    h("h2", {}, t("teacher.finale.title")),
    built("cauldron", () => cauldron(1)),
    h(
      "ul",
      { class: "stack" },
      figure(room.sums, t("teacher.finale.sums", { count: room.sums })),
      racers.length > 0 && [
        figure(room.brewed, t("teacher.finale.potions", { count: room.brewed })),
        figure(
          t("teacher.finale.share", { some: winners.length, all: racers.length }),
          t("teacher.finale.winners"),
        ),
      ],
    ),
  );
}
