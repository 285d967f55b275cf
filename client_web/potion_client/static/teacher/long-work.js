// Backups, class files and moves, which can take long enough that the teacher must be told to wait.

import { api, fetchFile } from "../shared/api.js";
import { t } from "../shared/text.js";
import { attempt, tell } from "./room.js";
import { state, update } from "./state.js";

const LONG_WORK_MS = 10 * 60 * 1000;
// A browser may ask where to save before it reads the file.
const FILE_KEPT_MS = 5 * 60 * 1000;

/** Like `attempt`, and says that it is at work. */
async function whileWaiting(/** @type {() => Promise<unknown>} */ work) {
  const message = { text: t("teacher.working"), failed: false, icon: "hourglass" };
  update({ message });
  const worked = await attempt(work);
  if (state.message === message) update({ message: null });
  return worked;
}

/**
 * Not a plain link, which would show a refusal as a failed download, without its cause.
 * @param {string} path
 * @param {string} done what to say then
 */
export const download = (path, done) =>
  whileWaiting(async () => {
    const file = await fetchFile(path, LONG_WORK_MS);
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
    tell(done);
  });

/**
 * Resolves with the answer, or with null once the teacher has been told why not.
 * @param {string} path
 * @param {File | object} body
 * @returns {Promise<any>}
 */
export async function postAndWait(path, body) {
  let answer = null;
  await whileWaiting(async () => (answer = await api("POST", path, body, LONG_WORK_MS)));
  return answer;
}
