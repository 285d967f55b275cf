// The class in use: finding it, following it live, and asking the server to change it.

import { api, ApiError, serverIsBack } from "../shared/api.js";
import { follow } from "../shared/live.js";
import { announceClass } from "../shared/open-class.js";
import { t } from "../shared/text.js";
import { state, tableOf, update } from "./state.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {{apply: (room: Room) => void, doneAt: number}} Guess */

// Where a class that is made on this page differs from one that is made through the API.
const NEW_CLASS_SETTINGS = { brisk: true, warm_up: true };
const NEWS_MS = 8000;
// A frame that was sent just before a change can arrive just after its answer.
const STRAGGLER_MS = 300;

let code = "";
let frame = "";
let isStaying = false;
let unfollow = () => {};
/** @type {Guess[]} changes that show at once, before the server confirms them */
let guesses = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const roomPath = (rest = "") => `/api/rooms/${code}${rest}`;

/** Opens the class in the address, else the latest. Only a teacher who has none gets a new one. */
export async function openUsualRoom() {
  /** @type {import("../shared/messages.js").RoomList} */
  const { rooms } = await api("GET", "/api/rooms");
  const inUse = rooms.filter((room) => !room.archived);
  const known = inUse.find((room) => `#${room.code}` === location.hash) ?? inUse[0];
  if (known) openRoom(known.code);
  else await openNewRoom();
}

/** @param {string} [name] */
export async function openNewRoom(name) {
  openRoom((await api("POST", "/api/rooms", { name, settings: NEW_CLASS_SETTINGS })).code);
}

/** @param {string} wanted */
export function openRoom(wanted) {
  leaveRoom();
  code = wanted;
  history.replaceState(null, "", `#${code}`);
  announceClass(code);
  unfollow = follow(code, "live", onFrame, (link) => {
    // What failed while the server was away, or before it went, is no longer true.
    if (link === "live" && state.link === "lost" && state.message?.failed) tell(t("teacher.answering"));
    update({ link });
    if (link === "no_room") moveOn();
    // The server may have come back on another address.
    if (link === "live") refreshServer();
  });
}

/** The class has been erased or archived, perhaps from another window. */
function moveOn() {
  if (isStaying) return;
  unfollow();
  attempt(openUsualRoom);
}

/**
 * For work that takes this class away, and itself says which to open next.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function stayWhile(work) {
  isStaying = true;
  try {
    return await work();
  } finally {
    isStaying = false;
    if (state.link === "no_room") moveOn();
  }
}

function leaveRoom() {
  unfollow();
  frame = "";
  guesses = [];
  update({ room: null, link: "connecting", dialogs: [], enlarged: null });
}

/** @param {string} text */
function onFrame(text) {
  frame = text;
  guesses = guesses.filter((guess) => performance.now() < guess.doneAt + STRAGGLER_MS);
  showFrame();
  if (state.room?.archived) moveOn();
}

function showFrame() {
  if (!frame) return;
  /** @type {Room} */
  const room = JSON.parse(frame);
  room.tables.sort((a, b) => a.table - b.table);
  for (const guess of guesses) guess.apply(room);
  update({ room });
}

export async function refreshServer() {
  // The live socket reports a lost server; until it is back, the last answer will do.
  const server = await api("GET", "/api/server").catch(() => state.server);
  update({ server });
}

/**
 * Runs requests and shows the teacher why they failed, if they do. Resolves with whether they worked.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  if (state.message?.failed) update({ message: null });
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401) update({ link: "signed_out" });
    else if (error.code === "no_answer") tellNoAnswer();
    else update({ message: { text: error.message, failed: true } });
    return false;
  }
}

/** Says that the server did not answer, for as long as that is true. */
export async function tellNoAnswer() {
  const message = { text: t("teacher.no_answer"), failed: true };
  update({ message });
  await serverIsBack();
  if (state.message === message) tell(t("teacher.answering"));
}

/**
 * A request about the room. They go in order, so that Start never overtakes the level picked just before it.
 * @param {Parameters<typeof api>[0]} method
 * @param {string} rest
 * @param {object} [body]
 */
export function request(method, rest, body) {
  const path = roomPath(rest);
  const answer = queue.then(() => api(method, path, body));
  queue = answer.catch(() => {});
  return answer;
}

/**
 * @param {Parameters<typeof api>[0]} method
 * @param {string} rest
 * @param {object} [body]
 * @param {Guess["apply"]} [apply] shows the change at once; it is taken back if the server refuses
 */
export async function change(method, rest, body, apply = () => {}) {
  const guess = { apply, doneAt: Infinity };
  guesses.push(guess);
  showFrame();
  const worked = await attempt(() => request(method, rest, body));
  if (worked) guess.doneAt = performance.now();
  else guesses = guesses.filter((other) => other !== guess);
  showFrame();
  return worked;
}

/** @param {Partial<Room["settings"]>} settings */
export const changeSettings = (settings) =>
  change("PATCH", "", { settings }, (room) => Object.assign(room.settings, settings));

/**
 * @param {number} number
 * @param {import("../shared/messages.js").RoomTable["own"]} own all of the table's own settings
 */
export const changeTable = (number, own) =>
  change("PUT", `/tables/${number}`, own, (room) => Object.assign(tableOf(room, number) ?? {}, { own }));

/**
 * @param {number} id
 * @param {Partial<import("../shared/messages.js").RoomPlayer>} changes
 */
export const changePlayer = (id, changes) => change("PATCH", `/players/${id}`, changes);

/**
 * @param {"start" | "deal" | "pause" | "resume" | "end"} order
 * @param {number} [table] without one, all tables
 */
export const command = (order, table) => change("POST", "/commands", { do: order, table });

/**
 * Starts a round that leans on what was missed, and says on what.
 * @param {number} [table] without one, all tables
 */
export const practise = (table) =>
  attempt(async () => tell((await request("POST", "/practise", { table })).message));

/**
 * Says that a class or a child is erased, and whether the files are clear of them yet.
 * @param {string} name
 * @param {boolean} pending
 */
export function tellErased(name, pending) {
  tell(t(pending ? "teacher.erased_later" : "teacher.erased", { name }));
  refreshServer();
}

/**
 * Says that something worked, where the page does not show it plainly.
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export const tell = (text, undo) =>
  offer(text, undo && { label: t("teacher.undo"), icon: "undo", act: undo });

/**
 * Says something, with a button for what the teacher may want next.
 * @param {string} text
 * @param {import("./state.js").Offer} [next]
 */
export function offer(text, next) {
  const message = { text, failed: false, offer: next };
  update({ message });
  setTimeout(() => state.message === message && update({ message: null }), NEWS_MS);
}

/** A server's link, kept on this page's origin: that is where the sign-in is, and it works with no network. */
export function onThisOrigin(/** @type {string} */ url) {
  const { pathname, search, hash } = new URL(url, location.href);
  return pathname + search + hash;
}
