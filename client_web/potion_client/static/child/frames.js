// Draws at most once a frame, and says when the frame was painted.

export class Frames {
  constructor() {
    this.frame = 0;
    /** @type {((paintedMs: number) => void)[]} */
    this.awaitingPaint = [];
    // A message posted from an animation frame is handled just after that frame is painted.
    this.channel = new MessageChannel();
    this.channel.port1.onmessage = () => this.awaitingPaint.shift()?.(performance.now());
  }

  /** @param {() => (paintedMs: number) => void} render returns what to do once it is painted */
  next(render) {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.awaitingPaint.push(render());
      this.channel.port2.postMessage(null);
    });
  }
}
