// Screens that give way by themselves.

/** @typedef {import("./widgets.js").Screen} Screen */

/** @param {Screen} screen @param {number} afterMs @param {() => void} then unless it has closed by that time
 * @param {string[]} [putOffBy] the events at which the time begins again
 * @returns {Screen} */
export function timed(screen, afterMs, then, putOffBy = []) {
  let timer = setTimeout(then, afterMs);
  for (const type of putOffBy) {
    screen.element.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(then, afterMs);
    });
  }
  const close = () => {
    clearTimeout(timer);
    screen.close?.();
  };
  return { ...screen, close };
}

/** @param {Screen} screen @param {number} idleMs @param {() => void} then once no finger or key has been on it for so long */
export const untilIdle = (screen, idleMs, then) =>
  timed(screen, idleMs, then, ["pointerdown", "keydown", "focusin"]);
