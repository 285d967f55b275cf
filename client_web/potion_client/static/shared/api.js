// Requests to the teacher's API, and the language that the teacher chose for these pages.

import { language, loadTexts, t } from "./text.js";
import { withTimeout } from "./timeout.js";

const LANGUAGE_KEY = "potion-rush.teacher-language";
const TIMEOUT_MS = 20000;
// What a proxy answers for a server that is down.
const GATEWAY_STATUSES = [502, 503, 504];
const PROBE_EVERY_MS = 1000;
/** A request to a server that has gone can hang, and must not hide that it is back. */
export const PROBE_TIMEOUT_MS = 4000;

/** A refusal or a failed request. `message` is a sentence for the teacher; `status` is 0 with no answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {() => string} wording asked only when it is shown: the projector has none of the teacher's texts
   */
  constructor(status, code, wording) {
    super();
    Object.defineProperty(this, "message", { get: wording });
    this.status = status;
    this.code = code;
  }
}

/** Null until the teacher chooses, which leaves it to the browser. */
export function chosenLanguage() {
  try {
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null;
  }
}

/** @param {string} code */
export function chooseLanguage(code) {
  try {
    localStorage.setItem(LANGUAGE_KEY, code);
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }
}

/**
 * Loads a page's texts in the teacher's language, with those that `api` itself needs.
 * @param {string[]} sections
 * @param {string | null} [chosen]
 */
export function loadTeacherTexts(sections, chosen = chosenLanguage()) {
  return loadTexts([...new Set(["common", "teacher", ...sections])], chosen);
}

/**
 * Resolves with the answer's JSON, or rejects with an `ApiError`.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {Blob | object} [body] a file is sent as it is, anything else as JSON
 * @returns {Promise<any>}
 */
export async function api(method, path, body, timeoutMs = TIMEOUT_MS) {
  return parseOrNull(await (await answerTo(method, path, body, timeoutMs)).content.text());
}

/**
 * A file that the server names. It rejects as `api` does.
 * @param {string} path
 * @param {number} timeoutMs
 */
export async function fetchFile(path, timeoutMs) {
  const { headers, content } = await answerTo("GET", path, undefined, timeoutMs);
  const name = /filename(?:\*=utf-8''|=")([^"]*)/.exec(headers.get("content-disposition") ?? "")?.[1];
  return new File([content], decodeURIComponent(name ?? ""), { type: content.type });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | object | undefined} body
 * @param {number} timeoutMs
 */
async function answerTo(method, path, body, timeoutMs) {
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language() };
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  const { response, content } = await withTimeout(timeoutMs, async (signal) => {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(path, { method, headers, body: sent, signal, cache: "no-store" });
    return { response, content: await response.blob() };
  }).catch(() => {
    throw new ApiError(0, "no_answer", () => t("teacher.no_answer"));
  });
  if (response.ok) return { headers: response.headers, content };
  const answer = parseOrNull(await content.text());
  if (!answer && GATEWAY_STATUSES.includes(response.status))
    throw new ApiError(response.status, "no_answer", () => t("teacher.no_answer"));
  const wording = () => answer?.message ?? t("teacher.odd_answer", { status: response.status });
  throw new ApiError(response.status, answer?.error ?? "odd_answer", wording);
}

/** Resolves when the server answers again, whatever it says. */
export async function serverIsBack() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
    const outcome = await api("GET", "/healthz", undefined, PROBE_TIMEOUT_MS).catch((error) => error);
    if (outcome?.code !== "no_answer") return;
  }
}

/** @param {string} text */
function parseOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
