// The class's goal for the week: a road that its sums carry a bottle along, to a star.

import { glyph } from "../shared/board.js";
import { prizeBottle } from "../shared/potion-art.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";

/** @param {import("../shared/messages.js").WeekView} week */
export function weekGoal({ sums, goal }) {
  // A class with nobody in it has no goal yet.
  if (!goal) return null;
  const met = sums >= goal;
  const bottle = built("bottle", () => prizeBottle({ colour: "green" }));
  return h(
    "footer",
    { class: met ? "week met" : "week" },
    h("p", {}, t(met ? "projector.week.met" : "projector.week.title")),
    h("div", { class: "road", "aria-hidden": "true", "--way": Math.min(1, sums / goal) }, h("i", {}, bottle)),
    h("span", { key: String(met), class: "goal" }, glyph("star")),
    h(
      "p",
      {},
      met ? [sums, " ", t("projector.sums", { count: sums })] : t("projector.week.so_far", { sums, goal }),
    ),
  );
}
