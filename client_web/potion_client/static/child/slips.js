// A tap on something that has only just appeared was meant for what was there before, and does nothing.

/** Nobody sees a new thing and taps it on purpose sooner than this. It also spans a double tap. */
export const SLIP_MS = 500;
const BUSY_FINGER_MS = 3000;
const STILL_PX = 8;
const CLICK_FOLLOWS_MS = 700;

/** @type {WeakMap<Node, number>} */
const appearedAtMs = new WeakMap();
/** The last press on anything but a new table. */
let earlier = { pointerType: "", timeStamp: -Infinity, x: 0, y: 0 };

/** @param {Node | null} node @param {number} atMs @returns {boolean} */
const isNew = (node, atMs) =>
  node !== null && (atMs < (appearedAtMs.get(node) ?? -Infinity) + SLIP_MS || isNew(node.parentNode, atMs));

/** Whether a press on a new table comes from a finger that was still busy with the screen before.
 * @param {Element} table @param {PointerEvent} event */
export function slipsOnto(table, { pointerType, timeStamp, x, y }) {
  if (!isNew(table, timeStamp) || pointerType !== earlier.pointerType) return false;
  const mouseMoved = pointerType === "mouse" && Math.hypot(x - earlier.x, y - earlier.y) > STILL_PX;
  return !mouseMoved && timeStamp - earlier.timeStamp < BUSY_FINGER_MS;
}

/** Guards every button and field in `root`. A mouse slips only by a double click, and a key never does.
 * @param {HTMLElement} root */
export function ignoreSlips(root) {
  new MutationObserver((changes) => {
    const nowMs = performance.now();
    for (const { addedNodes } of changes) for (const node of addedNodes) appearedAtMs.set(node, nowMs);
  }).observe(root, { childList: true, subtree: true });

  let [landedMs, liftedMs] = [0, -Infinity];
  /** @param {PointerEvent} event */
  function press(event) {
    const table = event.target instanceof Element ? event.target.closest(".table") : null;
    const { pointerType, timeStamp, x, y } = event;
    if (!isNew(table, timeStamp)) earlier = { pointerType, timeStamp, x, y };
    [landedMs, liftedMs] = [timeStamp, -Infinity];
  }
  /** @param {MouseEvent} event */
  function click(event) {
    const mayHaveSlipped = event.timeStamp - liftedMs < CLICK_FOLLOWS_MS || event.detail > 1;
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
