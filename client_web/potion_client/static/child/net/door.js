// Asks a room's door who may come in, before any socket is opened.

import { withTimeout } from "../../shared/timeout.js";

const DOOR_TIMEOUT_MS = 15_000;

/**
 * @param {string} code
 * @returns {Promise<import("../../shared/messages.js").Door | "no_such_room" | "busy" | "unreachable">}
 */
export function knock(code) {
  return withTimeout(DOOR_TIMEOUT_MS, async (signal) => {
    const response = await fetch(`/join/${code}/door`, { cache: "no-store", signal });
    if (response.ok) return response.json();
    return response.status === 404 ? "no_such_room" : "busy";
  }).catch(() => "unreachable");
}
