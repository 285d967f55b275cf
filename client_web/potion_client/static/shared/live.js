// Follows one of a room's live sockets, and says why when it cannot.

import { api, ApiError, PROBE_TIMEOUT_MS } from "./api.js";

/** @typedef {"live" | "lost" | "signed_out" | "no_room"} Link */

// The server sends at least every 6 seconds.
const SILENCE_MS = 8000;
const RETRY_MS = 1000;

/**
 * Reconnects until the room is gone or the returned function is called.
 * @param {string} code
 * @param {"live" | "projector"} feed
 * @param {(frame: string) => void} onFrame
 * @param {(link: Link) => void} onLink told of each change, after the frame that brought it
 */
export function follow(code, feed, onFrame, onLink) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {Link | undefined} */
  let link;
  let timer = 0;
  let stopped = false;

  function report(/** @type {Link} */ now) {
    if (now !== link) onLink((link = now));
  }

  function wait(/** @type {() => void} */ then, /** @type {number} */ delayMs) {
    clearTimeout(timer);
    timer = setTimeout(then, delayMs);
  }

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${code}/${feed}`);
    socket.onmessage = ({ data }) => {
      wait(recover, SILENCE_MS);
      onFrame(data);
      report("live");
    };
    socket.onclose = recover;
    wait(recover, SILENCE_MS);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  // A browser hides why a socket was refused, so an ordinary request finds out.
  async function recover() {
    drop();
    const failure = await api("GET", `/api/rooms/${code}`, undefined, PROBE_TIMEOUT_MS).catch(
      (error) => error,
    );
    if (stopped) return;
    const status = failure instanceof ApiError ? failure.status : 200;
    if (status === 404) return report("no_room");
    report(status === 401 ? "signed_out" : "lost");
    wait(status === 200 ? connect : recover, status === 401 ? 3 * RETRY_MS : RETRY_MS);
  }

  connect();
  return () => {
    stopped = true;
    drop();
  };
}
