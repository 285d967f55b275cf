// Asks a room's door who may come in, before any socket is opened.

import { withTimeout } from "../../shared/timeout.js";

const DOOR_TIMEOUT_MS = 15_000;

/**
 * @param {string} code
 * @param {string} [query] asks for more, such as the names of the children whose pictures wait for them
 * @returns {Promise<import("../../shared/messages.js").Door | "no_such_room" | "busy" | "unreachable">}
 */
export function knock(code, query = "") {
  return withTimeout(DOOR_TIMEOUT_MS, async (signal) => {
    const response = await fetch(`/join/${code}/door${query}`, {
      cache: "no-store",
      signal,
    });
    if (response.ok) return response.json();
    return response.status === 404 ? "no_such_room" : "busy";
  }).catch(() => "unreachable");
}
