// Saving all classes to a file, and going back to that file or to a copy that the server has kept.

import { api } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { download, postAndWait } from "./long-work.js";
import { attempt, openUsualRoom, stayWhile, tell } from "./room.js";
import { button, fileButton, hint, momentOf, row, section } from "./widgets.js";

/** @typedef {import("../shared/messages.js").KeptCopy} KeptCopy */

const pathOfCopy = (/** @type {string} */ id) => `/api/server/copies/${id}/restore`;

export async function openBackups() {
  /** @type {KeptCopy[]} */
  let copies = [];
  if (!(await attempt(async () => ({ copies } = await api("GET", "/api/server/copies"))))) return;
  const save = () => download("/api/server/backup", t("teacher.backups.saved"));
  const fromFile = (/** @type {File} */ file) =>
    askToRestore(t("teacher.backups.ask_file", { name: isolate(file.name) }), "/api/server/restore", file);
  openDialog(() => ({
    title: t("teacher.backups.title"),
    body: [
      h("p", {}, t("teacher.backups.text")),
      row(
        button(t("teacher.backups.save"), save, { icon: "download" }),
        fileButton(t("teacher.backups.from_file"), fromFile, ""),
      ),
      section(
        t("teacher.backups.copies"),
        hint(t(copies.length ? "teacher.backups.copies_text" : "teacher.backups.no_copies")),
        copies.length > 0 && h("ul", { class: "kept" }, copies.map(copyLine)),
      ),
    ],
  }));
}

/** @param {KeptCopy} copy */
function copyLine({ id, at, why, played_at }) {
  const name = momentOf(at);
  return h(
    "li",
    { key: id },
    h(
      "p",
      {},
      h("strong", {}, name),
      why === "replaced" && h("small", {}, t("teacher.backups.before_restore")),
      played_at && h("small", {}, t("teacher.backups.played", { time: momentOf(played_at) })),
    ),
    button(
      t("teacher.backups.restore"),
      () => askToRestore(t("teacher.backups.ask_copy", { time: name }), pathOfCopy(id), {}),
      {
        kind: "quiet",
        icon: "undo",
        "aria-label": `${t("teacher.backups.restore")}: ${name}`,
      },
    ),
  );
}

/**
 * @param {string} what a sentence
 * @param {string} path
 * @param {File | object} body
 */
function askToRestore(what, path, body) {
  const words = {
    title: t("teacher.backups.ask"),
    text: `${what} ${t("teacher.backups.ask_text")}`,
    action: t("teacher.backups.restore"),
  };
  confirmFirst(words, () => restore(path, body));
}

/**
 * @param {string} path
 * @param {File | object} body
 * @returns {Promise<boolean>}
 */
const restore = (path, body) =>
  stayWhile(async () => {
    /** @type {import("../shared/messages.js").Restored | null} */
    const restored = await postAndWait(path, body);
    if (!restored || !(await attempt(openUsualRoom))) return false;
    tell(t("teacher.backups.restored", { count: restored.classes }), () =>
      restore(pathOfCopy(restored.replaced), {}),
    );
    return true;
  });
