// Fits the table's places into a box: how many columns, how large a card, and where each lies in pixels.

import { cellsOfPlaces } from "../../shared/places.js";

const CARD_RATIO = 4 / 5;
const GAP_SHARE = 0.08;
const MAX_CARD_WIDTH = 170;
const MAX_CALM_CARD_WIDTH = 280;
const TIDY_BONUS = 1.14;
const ROW_STEP = 1.14;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} capacity
 * @param {number} usual how many places form the middle block
 */
export function planGrid(width, height, capacity, usual) {
  let best = { columns: 1, rows: capacity, cardWidth: 0, merit: 0 };
  for (let columns = 2; columns <= capacity; columns++) {
    const rows = Math.ceil(capacity / columns);
    const cardWidth = Math.min(
      width / (columns * (1 + GAP_SHARE)),
      height / (rows * (1 / CARD_RATIO + GAP_SHARE)),
    );
    // An even grid centres four cards, and a block four wide is tidiest: each is worth a slightly smaller card.
    const merit = cardWidth * (columns % 2 ? 1 : TIDY_BONUS) * (4 * rows < usual ? 1 : TIDY_BONUS);
    if (merit > best.merit) best = { columns, rows, cardWidth, merit };
  }
  const { columns, rows } = best;
  const cardWidth = Math.floor(Math.min(best.cardWidth, MAX_CARD_WIDTH));
  const cardHeight = cardWidth / CARD_RATIO;
  const stepX = Math.min(width / columns, cardWidth * 1.2);
  const stepY = Math.min(height / rows, cardHeight * 1.15);
  const places = cellsOfPlaces(columns, rows, usual).map(({ column, row }) => ({
    x: Math.round(width / 2 + (column - (columns - 1) / 2) * stepX - cardWidth / 2),
    y: Math.round(height / 2 + (row - (rows - 1) / 2) * stepY - cardHeight / 2),
  }));
  return { cardWidth, cardHeight, places };
}

/** A few cards in one row or two, each row centred.
 * @param {number} width @param {number} height @param {number} count @param {boolean} calm */
export function planRows(width, height, count, calm) {
  const widthIn = (/** @type {number} */ rows) =>
    Math.min(
      calm ? MAX_CALM_CARD_WIDTH : MAX_CARD_WIDTH,
      width / Math.ceil(count / rows) / ROW_STEP,
      (height / rows / ROW_STEP) * CARD_RATIO,
    );
  const rows = widthIn(2) > widthIn(1) * TIDY_BONUS ? 2 : 1;
  const [columns, cardWidth] = [Math.ceil(count / rows), Math.floor(widthIn(rows))];
  const cardHeight = cardWidth / CARD_RATIO;
  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: Math.round(width / 2 + (((index % columns) - (inRow - 1) / 2) * ROW_STEP - 0.5) * cardWidth),
      y: Math.round(height / 2 + ((row - (rows - 1) / 2) * ROW_STEP - 0.5) * cardHeight),
    };
  });
  return { cardWidth, cardHeight, places };
}
