// On crowded Wi-Fi a request can hang for minutes, and Safari 15 has no `AbortSignal.timeout`.

/**
 * @template T
 * @param {number} timeoutMs
 * @param {(signal: AbortSignal) => Promise<T>} request
 */
export async function withTimeout(timeoutMs, request) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  try {
    return await request(abort.signal);
  } finally {
    clearTimeout(timer);
  }
}
