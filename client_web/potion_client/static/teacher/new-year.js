// The end of a class's year: it moves up, or goes into the archive.

import { api } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { askToErase, classInText, classSummary } from "./class-list.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { postAndWait } from "./long-work.js";
import { attempt, openRoom, openUsualRoom, roomPath, stayWhile, tell } from "./room.js";
import { button, iconButton, link, row, textForm } from "./widgets.js";

/** @typedef {{code: string, name: string}} Named */

export const openMoveUp = () =>
  openDialog((room) => {
    const moveUp = (/** @type {string} */ name) =>
      stayWhile(async () => {
        const made = await postAndWait(roomPath("/move-up"), { name });
        if (!made) return;
        openRoom(made.code);
        tell(t("teacher.year.moved_up", { name: classInText(room) }));
      });
    return {
      title: t("teacher.year.move_up"),
      body: [
        h("p", {}, t("teacher.year.move_up_text")),
        h("p", {}, t("teacher.year.move_up_old", { name: classInText(room) })),
        textForm(
          { label: t("teacher.year.new_name"), action: t("teacher.year.move_up_do"), required: true },
          moveUp,
        ),
      ],
    };
  });

/**
 * @param {Named} room
 * @param {boolean} archived
 */
const setArchived = ({ code }, archived) => api("PATCH", `/api/rooms/${code}`, { archived });

const bringBack = (/** @type {Named} */ room) =>
  attempt(async () => {
    await setArchived(room, false);
    openRoom(room.code);
    tell(t("teacher.year.brought_back", { name: classInText(room) }));
  });

/** It asks, since no Undo would bring back the tablets that it sends away. */
export function askToArchive(/** @type {Named} */ room) {
  const name = classInText(room);
  const words = {
    title: t("teacher.year.archive_ask", { name }),
    text: t("teacher.year.archive_text"),
    action: t("teacher.year.archive"),
  };
  const archive = async () => {
    await setArchived(room, true);
    await openUsualRoom();
    tell(t("teacher.year.archived", { name }));
  };
  confirmFirst(words, () => stayWhile(() => attempt(archive)));
}

/**
 * @param {import("../shared/messages.js").ListedRoom[]} rooms
 * @param {() => unknown} reload
 */
export function archivedClasses(rooms, reload) {
  if (!rooms.length) return null;
  const lines = rooms.map((room) =>
    h(
      "li",
      { key: room.code },
      h("p", {}, classSummary(room)),
      row(
        link(t("teacher.top.report"), `/teacher/report/${room.code}`, { icon: "chart", kind: "quiet" }),
        button(t("teacher.year.bring_back"), () => bringBack(room), { icon: "undo", kind: "quiet" }),
        iconButton("trash", t("teacher.year.erase", { name: classInText(room) }), () =>
          askToErase(room, reload),
        ),
      ),
    ),
  );
  return h(
    "details",
    { class: "archive" },
    h("summary", {}, t("teacher.year.the_archive", { count: rooms.length })),
    h("ul", { class: "kept" }, lines),
  );
}
