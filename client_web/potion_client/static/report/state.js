// What the page shows. Its address holds the choices, so that Back, a reload and a bookmark all work.

import { api, ApiError } from "../shared/api.js";

/** @typedef {Record<string, string>} Scope the report's query */

const code = location.pathname.split("/").pop();
export const classPage = `/teacher#${code}`;

export const state = {
  /** @type {import("../shared/messages.js").Report | null} */
  report: null,
  /** @type {import("../shared/messages.js").Report | null} every lesson, read once a child's change is asked for */
  allLessons: null,
  /** @type {ApiError | null} why there is no report */
  failure: null,
  loading: true,
  /** @type {number | null} */
  practiceTable: null,
  practiceRefusal: "",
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

/**
 * What the menus and fields show. A date may be empty.
 * @returns {Scope}
 */
export function choices() {
  const given = [...new URLSearchParams(location.search)];
  const known = given.filter(([name]) => ["round", "lesson", "from", "to"].includes(name));
  return known.length ? Object.fromEntries(known) : { lesson: "latest" };
}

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

/** Back and Forward can change the choices in the address without loading the page. */
export function followAddress() {
  if (location.search !== requestedSearch) load();
}

export async function load() {
  const request = ++latestRequest;
  requestedSearch = location.search;
  update({ loading: true });
  const outcome = await read(scope());
  if (request !== latestRequest) return;
  update({ ...outcome, allLessons: null, loading: false, practiceRefusal: "" });
  await loadAllLessons();
}

export async function loadAllLessons() {
  if (!location.hash || state.allLessons || !state.report || state.loading) return;
  const { report, failure } = await read({ lesson: "all" });
  update({ allLessons: report, failure: state.failure ?? failure });
}

/**
 * @param {Scope} query
 * @returns {Promise<{report?: import("../shared/messages.js").Report, failure: ApiError | null}>}
 */
async function read(query) {
  try {
    return { report: await api("GET", roomPath("report.json", query)), failure: null };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code !== "report_bad_zone") return { failure: error };
    // The server is most often this same laptop, so its own zone will do.
    zone = {};
    return read(query);
  }
}
