// Classes last from lesson to lesson: name this one, open another, make one, or erase one.

import { api } from "../shared/api.js";
import { isolate } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { attempt, change, eraseForGood, openNewRoom, openRoom, tell } from "./room.js";
import { button, dateOf, row, section, textForm } from "./widgets.js";

const titleOf = (/** @type {{code: string, name: string}} */ { code, name }) =>
  name || t("teacher.classes.unnamed", { code });

export const className = (/** @type {{code: string, name: string}} */ room) => h("bdi", {}, titleOf(room));

export async function openClasses() {
  /** @type {import("../shared/messages.js").ListedRoom[]} */
  let rooms = [];
  const make = (/** @type {string} */ name) => attempt(() => openNewRoom(name));
  if (!(await attempt(async () => ({ rooms } = await api("GET", "/api/rooms"))))) return;
  const close = openDialog((room) => {
    const others = rooms.filter(({ code }) => code !== room.code);
    return {
      title: t("teacher.classes.title"),
      body: [
        thisClass(room, close),
        section(
          t("teacher.classes.others"),
          others.length > 0 && h("ul", { class: "classes" }, others.map(otherClass)),
          textForm({ label: t("teacher.classes.new_name"), action: t("teacher.classes.make") }, make),
        ),
      ],
    };
  });
}

/**
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {() => void} close
 */
function thisClass(room, close) {
  const rename = async (/** @type {string} */ name) =>
    (await change("PATCH", "", { name })) && tell(t("teacher.saved"));
  const newLesson = () =>
    confirmFirst(
      { title: t("teacher.lesson.ask"), text: t("teacher.lesson.text"), action: t("teacher.lesson.new") },
      async () => {
        if (!(await change("POST", "/lessons", {}))) return false;
        close();
        tell(t("teacher.lesson.begun"));
        return true;
      },
    );
  // The live socket then finds the room gone, and the page moves on to the latest class.
  const erase = () =>
    confirmFirst(
      {
        title: t("teacher.classes.erase_ask", { name: isolate(titleOf(room)) }),
        text: t("teacher.classes.erase_text"),
        action: t("teacher.erase"),
      },
      () => eraseForGood("", isolate(titleOf(room))),
    );
  return section(
    t("teacher.classes.this"),
    textForm({ label: t("teacher.classes.name"), action: t("teacher.rename"), initial: room.name }, rename),
    row(
      button(t("teacher.lesson.new"), newLesson, { icon: "again" }),
      button(t("teacher.classes.erase"), erase, { icon: "trash", kind: "danger" }),
    ),
  );
}

/** @param {import("../shared/messages.js").ListedRoom} room */
const otherClass = (room) =>
  h(
    "li",
    { key: room.code },
    h(
      "button",
      { type: "button", class: "chip", onclick: () => openRoom(room.code) },
      h("strong", { class: "name" }, className(room)),
      h(
        "small",
        {},
        `${t("teacher.classes.children", { count: room.children })} · ${dateOf(room.active_at)}`,
      ),
    ),
  );
