// How the heat map is divided so that all of it shows: into two halves of the class side by side, or into
// runs of numbers one below another. Widths are in rem, as in report.css and tables.css.

const WIDEST_PAGE = 100;
// A narrower screen scrolls the map sideways, rather than have dozens of them.
const NARROWEST_PAGE = 40;
// Paddings, and a scroll bar.
const AROUND_THE_MAP = 4.75;
const BETWEEN_HALVES = 1.25;
const FOR_A_NAME = 7.9;
// Each of "All", "Time" and "Tasks".
const FOR_A_TOTAL = 3.4;
const NARROWEST_CELL = 2.25;
// A4 within its margins, which is narrower than Letter.
const PAPER = 54;
const MOST_NUMBERS_ON_PAPER = 14;
const MOST_ROWS_UNSPLIT = 15;

function screenWidth() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.min(WIDEST_PAGE, Math.max(NARROWEST_PAGE, innerWidth / rem)) - AROUND_THE_MAP;
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} count
 */
export function inParts(items, count) {
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/**
 * @param {number} rows
 * @param {number} numbers
 * @param {number} totals
 * @param {boolean} onPaper
 */
export function mapLayout(rows, numbers, totals, onPaper) {
  const beside = FOR_A_NAME + totals * FOR_A_TOTAL;
  const whole = onPaper ? PAPER : screenWidth();
  const half = (whole - BETWEEN_HALVES) / 2;
  const fitting = (/** @type {number} */ width) => Math.floor((width - beside) / NARROWEST_CELL);
  const halves = !onPaper && rows > MOST_ROWS_UNSPLIT && numbers <= fitting(half);
  const runs = Math.ceil(numbers / (onPaper ? MOST_NUMBERS_ON_PAPER : fitting(whole))) || 1;
  const across = Math.ceil(numbers / runs) || 1;
  const width = halves ? half : whole;
  const spare = width - beside - across * NARROWEST_CELL;
  const moreForNames = Math.min(spare / 3, 8);
  return { halves, runs, moreForNames, cell: NARROWEST_CELL + (spare - moreForNames) / across };
}
