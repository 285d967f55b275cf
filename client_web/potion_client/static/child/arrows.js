// Arrow keys move the focus to the nearest button in their direction, and keep it on its own screen.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** @param {HTMLElement} root */
export function moveFocusByArrows(root) {
  document.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    const from = document.activeElement;
    if (!direction || event.altKey || event.metaKey || from instanceof HTMLInputElement) return;
    event.preventDefault();
    const screen = from?.closest(".screen") ?? root;
    const buttons = [...screen.querySelectorAll("button")].filter(
      (button) => button.offsetParent && !button.disabled && button.tabIndex >= 0,
    );
    if (!(from instanceof HTMLButtonElement)) {
      (buttons.find((button) => button.matches(".card")) ?? buttons[0])?.focus();
      return;
    }
    const origin = centre(from);
    const ahead = buttons.flatMap((button) => {
      const { x, y } = centre(button);
      const along = (x - origin.x) * direction[0] + (y - origin.y) * direction[1];
      const aside = Math.abs((x - origin.x) * direction[1] + (y - origin.y) * direction[0]);
      return along > from.offsetWidth / 4 ? [{ button, cost: along + aside * SIDEWAYS_COST }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.button.focus();
  });
}
