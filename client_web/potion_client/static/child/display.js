// Puts one screen on the page, redraws it at most once a frame, and says when the frame was painted.

/** @typedef {import("./widgets.js").Screen} Screen */

export class Display {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.key = "";
    /** @type {Screen | null} */
    this.screen = null;
    this.frame = 0;
    /** @type {((paintedMs: number) => void)[]} */
    this.awaitingPaint = [];
    // A message posted from an animation frame is handled just after that frame is painted.
    this.channel = new MessageChannel();
    this.channel.port1.onmessage = () => this.awaitingPaint.shift()?.(performance.now());
  }

  /** @param {() => (paintedMs: number) => void} render returns what to do once it is painted */
  nextFrame(render) {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.awaitingPaint.push(render());
      this.channel.port2.postMessage(null);
    });
  }

  /** @param {unknown[]} identity a screen is built anew when this changes @param {() => Screen} build */
  show(identity, build) {
    const key = JSON.stringify(identity);
    if (key === this.key) {
      this.screen?.update?.();
      return;
    }
    this.screen?.close?.();
    this.key = key;
    this.screen = build();
    this.root.replaceChildren(this.screen.element);
    this.screen.update?.();
    // Inside the teacher's page, taking the focus would take the dealer's space bar;
    // beside another screen, another child's keys.
    const inUseElsewhere = !document.hasFocus() || document.activeElement?.closest(".screen");
    if (!inUseElsewhere) this.root.querySelector("h1")?.focus({ preventScroll: true });
  }
}
