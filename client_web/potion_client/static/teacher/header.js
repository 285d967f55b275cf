// The bar across the top: the class, and what a teacher may want at any moment.

import { chooseLanguage, loadTeacherTexts } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { openChildren } from "./children.js";
import { className } from "./class-list.js";
import { openClasses } from "./classes.js";
import { enlargedTable } from "./dealing.js";
import { openHelp } from "./help.js";
import { loadLevels } from "./levels.js";
import { changeSettings, tellNoAnswer } from "./room.js";
import { isOwnTeacher } from "./stand-in.js";
import { childrenOf, update } from "./state.js";
import { button, iconButton, link, menu, signedInAs } from "./widgets.js";

/**
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {import("../shared/messages.js").ServerInfo} server
 */
export function header(room, server) {
  const { sound } = room.settings;
  const enlarged = enlargedTable(room);
  const projector = `/projector/${room.code}${enlarged ? `?table=${enlarged.table}` : ""}`;
  const languages = server.languages
    .filter(({ for_teachers }) => for_teachers)
    .map(({ code, name }) => /** @type {[string, string]} */ ([code, name]));
  return h(
    "header",
    { class: "top" },
    h("h1", {}, h("img", { src: "/static/art/favicon.svg", alt: "" }), h("span", {}, t("teacher.brand"))),
    button(className(room), openClasses, {
      icon: "home",
      kind: "class-button",
      title: t("teacher.classes.title"),
    }),
    server.shared && isOwnTeacher() && h("p", { class: "signed-in hint" }, signedInAs(server)),
    h(
      "nav",
      {},
      button(t("teacher.top.children", { count: childrenOf(room).length }), openChildren, {
        icon: "people",
        kind: "quiet",
      }),
      isOwnTeacher() &&
        link(t("teacher.top.report"), `/teacher/report/${room.code}`, { icon: "chart", kind: "quiet" }),
      link(t("teacher.top.projector"), projector, { icon: "screen", kind: "quiet", target: "projector" }),
      button(t("teacher.top.help"), openHelp, { icon: "question", kind: "quiet" }),
      iconButton(
        sound ? "sound" : "sound-off",
        t("teacher.top.silence"),
        () => changeSettings({ sound: !sound }),
        { "aria-pressed": String(!sound) },
      ),
      isOwnTeacher() &&
        link(t("teacher.keys.title"), `/teacher/keys#${room.code}`, {
          icon: "key",
          kind: "quiet icon-only",
          title: t("teacher.keys.title"),
        }),
      menu(t("teacher.top.language"), languages, language(), switchLanguage, "unlabelled"),
    ),
  );
}

/** @param {string} code */
async function switchLanguage(code) {
  chooseLanguage(code);
  try {
    await loadTeacherTexts(["picture"], code);
    await loadLevels();
    update({ message: null });
  } catch {
    tellNoAnswer();
  }
}
