// Classes last from lesson to lesson: name this one, open another, make one, or erase one.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openBackups } from "./backups.js";
import { askToErase, classButton, listClasses } from "./class-list.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { download, postAndWait } from "./long-work.js";
import { archivedClasses, askToArchive, openMoveUp } from "./new-year.js";
import { attempt, change, openNewRoom, openRoom, roomPath, tell } from "./room.js";
import { isOwnTeacher, openStandInLink } from "./stand-in.js";
import { redraw } from "./state.js";
import { button, fileButton, row, section, textForm } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").ListedRoom} ListedRoom */

export async function openClasses() {
  /** @type {ListedRoom[]} */
  let rooms = [];
  const load = () => attempt(async () => (rooms = await listClasses())).finally(redraw);
  if (!(await load())) return;
  const close = openDialog((room, server) => {
    const others = rooms.filter(({ code }) => code !== room.code);
    return {
      title: t("teacher.classes.title"),
      wide: isOwnTeacher(),
      body: isOwnTeacher()
        ? h("div", { class: "columns" }, thisClass(room, close), otherClasses(others, server, load))
        : row(newLessonButton(close)),
    };
  });
}

/** @param {() => void} close */
function newLessonButton(close) {
  const begin = async () => {
    if (!(await change("POST", "/lessons", {}))) return false;
    close();
    tell(t("teacher.lesson.begun"));
    return true;
  };
  const words = {
    title: t("teacher.lesson.ask"),
    text: t("teacher.lesson.text"),
    action: t("teacher.lesson.new"),
  };
  return button(t("teacher.lesson.new"), () => confirmFirst(words, begin), { icon: "again" });
}

/**
 * @param {Room} room
 * @param {() => void} close
 */
function thisClass(room, close) {
  const rename = async (/** @type {string} */ name) =>
    (await change("PATCH", "", { name })) && tell(t("teacher.saved"));
  const save = () => download(roomPath("/class-file"), t("teacher.classes.saved"));
  return section(
    t("teacher.classes.this"),
    textForm({ label: t("teacher.classes.name"), action: t("teacher.rename"), initial: room.name }, rename),
    row(newLessonButton(close), button(t("teacher.stand_in.title"), openStandInLink, { icon: "key" })),
    h("h3", {}, t("teacher.year.title")),
    row(
      button(t("teacher.year.move_up"), openMoveUp, { icon: "arrow-right" }),
      button(t("teacher.classes.save"), save, { icon: "download" }),
      button(t("teacher.year.archive"), () => askToArchive(room), { icon: "lock" }),
      // The live socket then finds the room gone, and the page moves on to the latest class.
      button(t("teacher.classes.erase"), () => askToErase(room), { icon: "trash", kind: "danger" }),
    ),
  );
}

/**
 * @param {ListedRoom[]} others
 * @param {import("../shared/messages.js").ServerInfo} server
 * @param {() => unknown} reload
 */
function otherClasses(others, server, reload) {
  const make = (/** @type {string} */ name) => attempt(() => openNewRoom(name));
  const open = async (/** @type {File} */ file) => {
    const opened = await postAndWait("/api/class-files", file);
    if (!opened) return;
    openRoom(opened.code);
    tell(t("teacher.classes.opened"));
  };
  const inUse = others.filter(({ archived }) => !archived);
  const archived = others.filter(({ archived }) => archived);
  return section(
    t("teacher.classes.others"),
    inUse.length > 0 &&
      h(
        "ul",
        { class: "classes" },
        inUse.map((room) => classButton(room, () => openRoom(room.code))),
      ),
    textForm({ label: t("teacher.classes.new_name"), action: t("teacher.classes.make") }, make),
    row(fileButton(t("teacher.classes.open"), open, "")),
    archivedClasses(archived, reload),
    server.data_folder && [
      h("h3", {}, t("teacher.classes.all")),
      row(button(t("teacher.backups.title"), openBackups, { icon: "undo" })),
    ],
  );
}
