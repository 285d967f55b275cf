// Which rounds were the routine's. Once it has been left, the server's views of them look like any others.

import { deviceStore } from "../shared/store.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

const STORAGE_KEY = "routine-rounds";

const nameOf = (/** @type {Room} */ room, /** @type {number | null} */ round) => `${room.code}/${round}`;

/** @type {string} */
let noted = deviceStore.get(STORAGE_KEY) ?? "";

/** They are kept in the browser, to outlast a visit to the report. */
export function noteRoutineRounds(/** @type {Room} */ room) {
  if (!room.routine) return;
  const rounds = room.tables.map(({ view }) => nameOf(room, view.round)).join(" ");
  if (rounds === noted) return;
  noted = rounds;
  deviceStore.set(STORAGE_KEY, rounds);
}

/** The tables whose finished round was played by the class's own settings. */
export const finishedByChoice = (/** @type {Room} */ room) =>
  room.tables.filter(
    ({ view }) => view.phase === "over" && !noted.split(" ").includes(nameOf(room, view.round)),
  );
