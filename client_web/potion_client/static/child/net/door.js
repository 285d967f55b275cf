// Asks a room's door who may come in, before any socket is opened.

const DOOR_TIMEOUT_MS = 15_000;

/**
 * @param {string} code
 * @returns {Promise<import("../types.js").Door | "no_such_room" | "busy" | "unreachable">}
 */
export async function knock(code) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), DOOR_TIMEOUT_MS);
  try {
    const response = await fetch(`/join/${code}/door`, { cache: "no-store", signal: abort.signal });
    if (response.ok) return await response.json();
    return response.status === 404 ? "no_such_room" : "busy";
  } catch {
    return "unreachable";
  } finally {
    clearTimeout(timer);
  }
}
