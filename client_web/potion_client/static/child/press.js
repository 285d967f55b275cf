// Taps as small children make them: long, sliding, and with the other hand resting on the glass.
// Browsers make no click of those, so game pieces listen to the pointer, and to clicks only from
// keyboards and screen readers. Other buttons listen to clicks, and are given the missing ones.

import { slipsOnto } from "./slips.js";

const ECHO_MS = 700;

/**
 * Returns the function that makes a piece of this table listen. Fingers on another table are no concern of it.
 * @param {HTMLElement} table
 * @param {() => boolean} isHasty whether the touch counts, as in a race, and not the lift. If not, sliding off cancels a tap
 * @returns {(target: HTMLElement, act: (tapMs: number) => void) => void}
 */
export function pressesIn(table, isHasty) {
  let pointerAtMs = -Infinity;
  table.addEventListener("keydown", () => (pointerAtMs = -Infinity), true);
  return (target, act) => {
    /** @type {number | null} */
    let finger = null;
    let awaitsLift = false;
    target.setAttribute("data-piece", "");
    target.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      finger = event.pointerId;
      pointerAtMs = event.timeStamp;
      const [slipped, atOnce] = [slipsOnto(table, event), isHasty()];
      awaitsLift = !slipped && !atOnce;
      if (atOnce && !slipped) act(event.timeStamp);
    });
    target.addEventListener("pointerup", (event) => {
      if (event.pointerId !== finger) return;
      finger = null;
      pointerAtMs = event.timeStamp;
      if (awaitsLift && target.contains(document.elementFromPoint(event.clientX, event.clientY))) {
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
  };
}

/** Any touch that starts and ends on a button clicks it, unless it scrolled or zoomed the page. */
export function clickOnClumsyTaps() {
  /** Touches, not pointers: a browser cancels the pointer as soon as it slides.
   * @type {Map<number, {button: HTMLElement, place: string}>} */
  const fingers = new Map();
  /** @param {Element} button */
  function placeOf(button) {
    const { scale, pageLeft, pageTop } = window.visualViewport ?? {};
    return [button.getBoundingClientRect().top, scale, pageLeft, pageTop].join();
  }
  /** @param {TouchEvent} event */
  function land(event) {
    for (const { identifier, target } of event.changedTouches) {
      const button = target instanceof Element && target.closest("button");
      if (button && !button.hasAttribute("data-piece"))
        fingers.set(identifier, { button, place: placeOf(button) });
      else fingers.delete(identifier);
    }
  }
  /** @param {TouchEvent} event */
  function lift(event) {
    for (const { identifier, clientX, clientY } of event.changedTouches) {
      const { button, place } = fingers.get(identifier) ?? {};
      fingers.delete(identifier);
      if (!button?.contains(document.elementFromPoint(clientX, clientY)) || place !== placeOf(button))
        continue;
      // Or a neat tap would click twice.
      if (event.cancelable) event.preventDefault();
      button.click();
    }
  }
  document.addEventListener("touchstart", land, { passive: true });
  document.addEventListener("touchend", lift);
}

/** No long-press menu, dragged picture or pinch in the game. Safari ignores `touch-action` for a pinch. */
export function tameGestures() {
  for (const type of ["contextmenu", "dragstart", "selectstart"]) {
    document.addEventListener(type, (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    });
  }
  document.addEventListener("gesturestart", (event) => {
    if (event.target instanceof Element && event.target.closest(".table, .panes:not([data-panes='1'])"))
      event.preventDefault();
  });
}
