// The class's latest brews. Each table numbers its own, so their common order is the order in which they were seen.

import { avatar, nameOf, seatOf } from "../shared/board.js";
import { equationText } from "../shared/equation.js";
import { leftToRight } from "../shared/join-code.js";
import { miniPotion } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { t } from "../shared/text.js";

/** @typedef {import("../shared/messages.js").WallTable} View */
/** @typedef {import("../shared/messages.js").WonPotion} WonPotion */
/** @typedef {{key: string, view: View, brew: import("../shared/messages.js").RecentBrew}} Noted */

/** @type {Noted[]} oldest first */
let noted = [];

/** @param {View[]} views */
export function noteBrews(views) {
  /** @type {Map<string, Noted>} */
  const present = new Map();
  for (const view of views) {
    for (const brew of view.brews) {
      const key = `${view.table} ${view.round} ${brew.n}`;
      present.set(key, { key, view, brew });
    }
  }
  const order = new Set([...noted.map(({ key }) => key), ...present.keys()]);
  noted = [...order].flatMap((key) => present.get(key) ?? []);
}

/**
 * The newest first.
 * @param {number} count
 * @param {number} [table] only this table's
 */
export const latestBrews = (count, table) =>
  noted
    .filter(({ view }) => !table || view.table === table)
    .slice(-count)
    .reverse();

/** The same for two potions whose bottles look the same. */
export const kindOf = (/** @type {WonPotion} */ { number, op, colour }) => `${number} ${op} ${colour}`;

export const bottle = (/** @type {WonPotion} */ potion) => built(kindOf(potion), () => miniPotion(potion));

/**
 * @param {Noted[]} brews
 * @param {boolean} [withSums]
 */
export const brewList = (brews, withSums = true) =>
  h(
    "ul",
    { class: withSums ? "feed" : "feed names-only" },
    brews.map(({ key, view, brew }) => {
      const seat = seatOf(view, brew.player);
      const sum = equationText(brew.equation);
      return h(
        "li",
        { key },
        seat && avatar(seat.picture, seat.wears),
        h(
          "div",
          {},
          withSums && h("strong", { "--letters": sum.length }, leftToRight(sum)),
          seat && nameOf(seat),
        ),
      );
    }),
  );

export const potionCount = (/** @type {number} */ count) => [
  h("strong", { key: count }, count),
  " ",
  t("projector.potions", { count }),
];
