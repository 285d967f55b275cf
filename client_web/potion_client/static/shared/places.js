// Where each place of a table lies, on a tablet and on the wall. The first places form a block in the middle
// and later ones surround it, so 4 cards look as much at home as 24, and no card has to move for another.

const CAPACITIES = [24, 32, 40, 50];
const CAPACITY_STEP = 16;

/** How many places to plan for, with `needed` in use. @param {number} needed */
export function capacityFor(needed) {
  return CAPACITIES.find((size) => size >= needed) ?? Math.ceil(needed / CAPACITY_STEP) * CAPACITY_STEP;
}

/** Each place's column and row, from 0.
 * @param {number} columns @param {number} rows @param {number} usual how many places form the block */
export function cellsOfPlaces(columns, rows, usual) {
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
