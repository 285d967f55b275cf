// A double click does one thing. Its second half often lands on what the first has just put there.

const CONTROLS = "a, button, input, label, select, summary";
const TYPED_IN = "input[type=text], textarea";
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** A control with `data-repeats`, such as Deal, takes a run of quick clicks again from the third. */
export function ignoreDoubleClicks() {
  // Safari numbers a mouse's clicks but not a finger's taps.
  let tap = { x: 0, y: 0, at: -Infinity, count: 0 };

  function countTap(/** @type {PointerEvent} */ { pointerType, clientX: x, clientY: y, timeStamp: at }) {
    const follows = at - tap.at < DOUBLE_TAP_MS && Math.hypot(x - tap.x, y - tap.y) < DOUBLE_TAP_PX;
    tap = { x, y, at, count: follows && pointerType !== "mouse" ? tap.count + 1 : 1 };
  }

  function ignoreRepeat(/** @type {MouseEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !target.closest(CONTROLS) || target.matches(TYPED_IN)) return;
    const count = Math.max(event.detail, tap.count);
    if (count === 1 || (count > 2 && target.closest("[data-repeats]"))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", countTap, true);
  // A menu opens as the mouse goes down.
  addEventListener("mousedown", ignoreRepeat, true);
  addEventListener("click", ignoreRepeat, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
