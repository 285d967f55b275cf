// Notices that the tablet has slept, been hidden or lost its network.

const TICK_MS = 1000;
const STALL_MS = 2500;

/** @param {{woke: () => void, hid: () => void}} listener */
export function watchWakes({ woke, hid }) {
  let tickAtMs = Date.now();
  const wakeIfShown = () => {
    tickAtMs = Date.now();
    if (!document.hidden) woke();
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? hid() : wakeIfShown()));
  addEventListener("online", wakeIfShown);
  addEventListener("pageshow", (event) => event.persisted && wakeIfShown());
  // A closed lid fires no event. The wall clock runs on through it, while timers stop.
  setInterval(() => {
    if (Date.now() - tickAtMs > TICK_MS + STALL_MS) wakeIfShown();
    tickAtMs = Date.now();
  }, TICK_MS);
}
