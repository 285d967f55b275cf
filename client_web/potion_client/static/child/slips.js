// A busy finger's tap on something that has only just appeared was meant for what was there before.

/** Nobody sees a new thing and taps it on purpose sooner than this. It also spans a double tap. */
export const SLIP_MS = 500;
const BUSY_FINGER_MS = 3000;
const STILL_PX = 8;
const FINGER_PX = 60;
const SECOND_TAP_MS = 1000;
const CLICK_FOLLOWS_MS = 700;

/** @type {WeakMap<Node, number>} */
const appearedAtMs = new WeakMap();
/** The presses that came from a finger that was playing, or that repeat the last one. @type {WeakSet<Event>} */
const busy = new WeakSet();

/** @param {Node | null} node @param {number} atMs @returns {boolean} */
const isNew = (node, atMs) =>
  node !== null && (atMs < (appearedAtMs.get(node) ?? -Infinity) + SLIP_MS || isNew(node.parentNode, atMs));

/** @param {Element} table @param {PointerEvent} event */
export const slipsOnto = (table, event) => isNew(table, event.timeStamp) && busy.has(event);

/** Guards every button and field in `root`, from the fingers in it: a neighbour's are no concern.
 * A mouse slips only by a double click, and a key never does. @param {HTMLElement} root */
export function ignoreSlips(root) {
  new MutationObserver((changes) => {
    const nowMs = performance.now();
    for (const { addedNodes } of changes) for (const node of addedNodes) appearedAtMs.set(node, nowMs);
  }).observe(root, { childList: true, subtree: true });

  /** The last press on anything but a new table. */
  let earlier = { pointerType: "", timeStamp: -Infinity, x: 0, y: 0, onTable: false };
  let [landedMs, liftedMs, wasBusy] = [0, -Infinity, false];

  /** @param {PointerEvent} event */
  function isBusy({ pointerType, timeStamp, x, y }) {
    if (pointerType !== earlier.pointerType) return false;
    const [sinceMs, movedPx] = [timeStamp - earlier.timeStamp, Math.hypot(x - earlier.x, y - earlier.y)];
    if (pointerType === "mouse") return movedPx <= STILL_PX && sinceMs < BUSY_FINGER_MS;
    return earlier.onTable ? sinceMs < BUSY_FINGER_MS : movedPx <= FINGER_PX && sinceMs < SECOND_TAP_MS;
  }
  /** @param {PointerEvent} event */
  function press(event) {
    const table = event.target instanceof Element ? event.target.closest(".table") : null;
    const { pointerType, timeStamp, x, y } = event;
    [landedMs, liftedMs, wasBusy] = [timeStamp, -Infinity, isBusy(event)];
    if (wasBusy) busy.add(event);
    if (!isNew(table, timeStamp)) earlier = { pointerType, timeStamp, x, y, onTable: table !== null };
  }
  /** @param {MouseEvent} event */
  function click(event) {
    const mayHaveSlipped = (wasBusy && event.timeStamp - liftedMs < CLICK_FOLLOWS_MS) || event.detail > 1;
    const control = event.target instanceof Element ? event.target.closest("button, label") : null;
    liftedMs = -Infinity;
    if (!mayHaveSlipped || !isNew(control, landedMs)) return;
    event.stopPropagation();
    event.preventDefault();
  }
  root.addEventListener("pointerdown", press, true);
  root.addEventListener("touchend", (event) => (liftedMs = event.timeStamp), true);
  root.addEventListener("keydown", () => (liftedMs = -Infinity), true);
  root.addEventListener("click", click, true);
}
