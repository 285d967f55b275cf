// Where each place of the table lies. The first places form a block in the middle and later ones
// surround it, so 4 cards look as much at home as 24, and no card has to move for another.

const CARD_RATIO = 4 / 5;
const GAP_SHARE = 0.08;
const MAX_CARD_WIDTH = 170;
const TIDY_BONUS = 1.14;
const CAPACITIES = [24, 32, 40, 50];
const CAPACITY_STEP = 16;

/** How many places to plan for, with `needed` in use. @param {number} needed */
export function capacityFor(needed) {
  return CAPACITIES.find((size) => size >= needed) ?? Math.ceil(needed / CAPACITY_STEP) * CAPACITY_STEP;
}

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
  const places = orderCells(columns, rows, usual).map(({ column, row }) => ({
    x: Math.round(width / 2 + (column - (columns - 1) / 2) * stepX - cardWidth / 2),
    y: Math.round(height / 2 + (row - (rows - 1) / 2) * stepY - cardHeight / 2),
  }));
  return { cardWidth, cardHeight, places };
}

/** @param {number} columns @param {number} rows @param {number} usual */
function orderCells(columns, rows, usual) {
  let blockColumns = Math.min(columns, columns % 2 ? 3 : 4);
  while (blockColumns < columns && blockColumns * rows < usual) blockColumns += 2;
  const blockRows = Math.ceil(usual / blockColumns);
  const cells = Array.from({ length: columns * rows }, (_, index) => {
    const column = index % columns;
    const row = Math.floor(index / columns);
    const aside = Math.abs(column - (columns - 1) / 2);
    const inLastRow = row === blockRows - 1 && aside >= (usual - row * blockColumns) / 2;
    const inBlock = aside < blockColumns / 2 && row < blockRows && !inLastRow;
    return { column, row, ring: inBlock ? 0 : Math.max(aside, blockColumns / 2) };
  });
  return cells.sort((a, b) => a.ring - b.ring || a.row - b.row || a.column - b.column);
}
