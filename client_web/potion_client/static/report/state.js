// What the page shows. Its address holds the choices, so that Back, a reload and a bookmark all work.

import { api, ApiError } from "../shared/api.js";

/** @typedef {Record<string, string>} Scope the report's query */

const code = location.pathname.split("/").pop();
export const classPage = `/teacher#${code}`;
/** What is noticed beside the groups goes by about a week. */
export const RECENT = { last: "5" };
// The first opening after an upgrade counts every lesson afresh.
const PATIENCE_MS = 60_000;

export const state = {
  /** @type {"next" | "lessons"} what the children know now, or the figures of chosen lessons */
  view: "next",
  /** @type {import("../shared/messages.js").Report | null} */
  report: null,
  /** @type {import("../shared/messages.js").Progress | null} */
  progress: null,
  /** @type {import("../shared/messages.js").ListedStep[]} */
  steps: [],
  /** @type {ApiError | null} why there is no report */
  failure: null,
  loading: true,
  /** @type {number | null} */
  practiceTable: null,
  /** @type {{step: string | null, message: string} | null} why a practice did not start */
  refusal: null,
  starting: false,
  onPaper: false,
};

let draw = () => {};
let latestRequest = 0;
let requestedSearch = "";
/** @type {Scope} */
let zone = { tz: Intl.DateTimeFormat().resolvedOptions().timeZone };

export const drawWith = (/** @type {() => void} */ drawPage) => (draw = drawPage);

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  draw();
}

const inAddress = () =>
  [...new URLSearchParams(location.search)].filter(([name]) =>
    ["round", "lesson", "last", "from", "to"].includes(name),
  );

/**
 * What the menus and fields show. A date may be empty.
 * @returns {Scope}
 */
export const choices = () => (inAddress().length ? Object.fromEntries(inAddress()) : { lesson: "latest" });

/** @returns {Scope} */
export function scope() {
  const filled = Object.entries(choices()).filter(([, value]) => value);
  return filled.length ? Object.fromEntries(filled) : { lesson: "all" };
}

/**
 * @param {string} rest
 * @param {Scope} [query]
 */
export const roomPath = (rest, query = scope()) =>
  `/api/rooms/${code}/${rest}?${new URLSearchParams({ ...query, ...zone })}`;

/** @param {Scope} chosen */
export function chooseScope(chosen) {
  history.replaceState(null, "", `?${new URLSearchParams(chosen)}${location.hash}`);
  return load();
}

/** @param {string} search */
export function goTo(search) {
  history.pushState(null, "", search + location.hash);
  return load();
}

export const chosenChild = () => state.progress?.players.find(({ id }) => location.hash === `#child-${id}`);

/** Back and Forward can change the choices in the address without loading the page. */
export function followAddress() {
  if (location.search !== requestedSearch) load();
}

export async function load() {
  const request = ++latestRequest;
  requestedSearch = location.search;
  update({ loading: true });
  const outcome = await read();
  if (request === latestRequest) update({ ...outcome, loading: false, refusal: null });
}

/** @returns {Promise<Partial<typeof state>>} */
async function read() {
  const get = (/** @type {string} */ path) => api("GET", path, undefined, PATIENCE_MS);
  try {
    if (!inAddress().length) {
      const paths = [roomPath("progress.json", {}), roomPath("report.json", RECENT), "/api/steps"];
      const [progress, report, { steps }] = await Promise.all(paths.map(get));
      // A class that only races has no groups, so it opens on its latest lesson.
      if (
        progress.players.some((/** @type {{placed: boolean}} */ { placed }) => placed) ||
        new URLSearchParams(location.search).has("next")
      )
        return { view: "next", progress, report, steps, failure: null };
    }
    return { view: "lessons", report: await get(roomPath("report.json")), failure: null };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code !== "report_bad_zone") return { failure: error };
    // The server is most often this same laptop, so its own zone will do.
    zone = {};
    return read();
  }
}
