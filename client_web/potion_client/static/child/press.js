// Taps as small children make them: long, sliding, and with the other hand resting on the glass.
// Browsers make no click of those, so game pieces listen to the pointer, and to clicks only from
// keyboards and screen readers.

const ECHO_MS = 700;
let pointerAtMs = -Infinity;
addEventListener("keydown", () => (pointerAtMs = -Infinity), true);

/**
 * @param {HTMLElement} target
 * @param {(tapMs: number) => void} act
 * @param {boolean} racing in a race the touch counts, not the lift; elsewhere sliding off cancels a tap
 */
export function onPress(target, act, racing) {
  /** @type {number | null} */
  let finger = null;
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    finger = event.pointerId;
    pointerAtMs = event.timeStamp;
    if (racing) act(event.timeStamp);
  });
  target.addEventListener("pointerup", (event) => {
    if (event.pointerId !== finger) return;
    finger = null;
    pointerAtMs = event.timeStamp;
    if (!racing && target.contains(document.elementFromPoint(event.clientX, event.clientY))) {
      act(event.timeStamp);
    }
  });
  target.addEventListener("click", (event) => {
    if (event.timeStamp - pointerAtMs > ECHO_MS) act(event.timeStamp);
  });
  // A held key would choose a card and let it go, over and over.
  target.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/** No long-press menu, dragged picture or pinch in the game. Safari ignores `touch-action` for a pinch. */
export function tameGestures() {
  for (const type of ["contextmenu", "dragstart", "selectstart"]) {
    document.addEventListener(type, (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    });
  }
  document.addEventListener("gesturestart", (event) => {
    if (event.target instanceof Element && event.target.closest(".table")) event.preventDefault();
  });
}
