// A table as onlookers see it: the potions and the cards, with nothing to tap.

import { gameOf } from "./games.js";
import { cardFace, cardLabel, icon, picture, playerLabel, potionFace, potionLabel } from "./pieces.js";
import { cellsOfPlaces } from "./places.js";
import { built, h } from "./redraw.js";
import { holdsTens } from "./ten-frames.js";
import { t } from "./text.js";

/** @typedef {Omit<import("./messages.js").WallTable, "won">} View */

const TABLET_COLUMNS = 6;
const TABLET_ROWS = 4;

export const glyph = (/** @type {string} */ name) => built(name, () => icon(name));

/** @param {string} name @param {string[]} [wears] */
export const avatar = (name, wears = []) =>
  h(
    "span",
    { class: "avatar", "aria-hidden": "true" },
    built([name, ...wears].join(" "), () => picture(name, wears)),
  );

/** @param {Parameters<typeof playerLabel>[0]} player */
export const nameOf = (player) => h("bdi", { class: "name" }, playerLabel(player));

export const seatOf = (/** @type {View} */ view, /** @type {number | null} */ id) =>
  view.players.find((player) => player.id === id);

/** @type {Map<number, {stamp: string, seenAt: number}>} */
const firstSeen = new Map();

/**
 * What is left now of a time that a view gave: views come on changes, and the clock runs on between them.
 * @param {View} view
 * @param {number} leftMs
 */
export function secondsLeft(view, leftMs) {
  const stamp = `${view.version} ${view.at}`;
  let seen = firstSeen.get(view.table);
  if (seen?.stamp !== stamp) firstSeen.set(view.table, (seen = { stamp, seenAt: performance.now() }));
  const passedMs = view.phase === "playing" ? performance.now() - seen.seenAt : 0;
  return Math.max(0, Math.ceil((leftMs - passedMs) / 1000));
}

/** The round's time left as 4:05, or null without a limit. */
export function clockOf(/** @type {View} */ view) {
  if (view.time_left_ms == null) return null;
  const seconds = secondsLeft(view, view.time_left_ms);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {View} view */
export function board(view) {
  const look = { colour: view.colour, faces: view.options.faces, tens: holdsTens(view) };
  const places = Math.max(0, ...view.cards.map((card) => card.place + 1));
  const { faceDown, usualCards } = gameOf(view);
  // Children remember hidden cards by their places, so those lie as on a tablet.
  const asOnTablets = faceDown && places <= TABLET_COLUMNS * TABLET_ROWS;
  const [columns, rows] = asOnTablets ? [TABLET_COLUMNS, TABLET_ROWS] : gridFor(places);
  const cells = asOnTablets ? cellsOfPlaces(columns, rows, usualCards) : null;
  const cellOf = (/** @type {number} */ place) => {
    const { column, row } = cells?.[place] ?? { column: place % columns, row: Math.floor(place / columns) };
    return { "--column": column + 1, "--row": row + 1 };
  };
  const potions = view.potions.map((potion) =>
    h(
      "div",
      {
        key: `${view.round} ${potion.id}`,
        class: "board-potion",
        role: "img",
        "aria-label": potionLabel(potion, look),
        "--column": potion.place + 1,
      },
      built(JSON.stringify(look), () => potionFace(potion, { ...look, filled: 0 })),
    ),
  );
  const cards = view.cards.map((card) =>
    h(
      "div",
      {
        key: `${view.round} ${card.id}`,
        class: view.glow.includes(card.id) ? "board-card glows" : "board-card",
        role: "img",
        "aria-label": cardLabel(card, look),
        ...cellOf(card.place),
      },
      built(JSON.stringify([card.value, look]), () => cardFace(card, look)),
    ),
  );
  return h(
    "div",
    { class: asOnTablets ? "board square" : "board" },
    h("div", { class: "board-potions", role: "group", "aria-label": t("common.board.potions") }, potions),
    h(
      "div",
      {
        class: "board-cards",
        role: "group",
        "aria-label": t("common.board.cards"),
        "--columns": columns,
        "--rows": rows,
      },
      cards,
    ),
  );
}

/** Columns and rows for this many places. The grid grows in few steps, so that cards seldom move. */
function gridFor(/** @type {number} */ places) {
  if (places <= 12) return [6, 2];
  if (places <= 16) return [8, 2];
  const rows = Math.max(3, Math.round(Math.sqrt(places / 3)));
  return [Math.max(8, Math.ceil(places / rows)), rows];
}
