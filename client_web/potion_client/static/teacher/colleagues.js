// Other teachers on a shared server, whom the first teacher invites with a link.

import { api } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { deletable, reveal, revealed } from "./secrets.js";
import { button, hint, textForm } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Colleague} Colleague */
/** @typedef {import("./secrets.js").Act} Act */

/** @type {(id: number, name: string, link: string) => void} */
const revealLink = (id, name, link) =>
  reveal({
    owner: `teacher ${id}`,
    advice: t("teacher.colleagues.once", { name: isolate(name) }),
    secret: link,
  });

/**
 * @param {Colleague[]} colleagues
 * @param {Act} act
 */
export function colleaguesSection(colleagues, act) {
  const add = (/** @type {string} */ name, /** @type {HTMLFormElement} */ form) =>
    act(async () => {
      const { id, link } = await api("POST", "/api/teachers", { name });
      revealLink(id, name, link);
      form.reset();
    });
  const lines = colleagues.map((colleague) => line(colleague, act));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("teacher.colleagues.title")),
    h("p", {}, t("teacher.colleagues.purpose")),
    textForm(
      { label: t("teacher.colleagues.name"), action: t("teacher.colleagues.add"), required: true },
      add,
    ),
    revealed("teacher", act),
    lines.length ? h("ul", { class: "stack" }, lines) : hint(t("teacher.colleagues.none")),
  );
}

/**
 * @param {Colleague} colleague
 * @param {Act} act
 */
function line({ id, name, classes }, act) {
  const renew = async () => revealLink(id, name, (await api("POST", `/api/teachers/${id}/link`, {})).link);
  const words = {
    owner: `teacher ${id}`,
    name,
    detail: t("teacher.colleagues.classes", { count: classes }),
    question: t("teacher.colleagues.delete_ask", { name: isolate(name) }),
    yes: t("teacher.colleagues.delete_yes"),
    extra: button(t("teacher.colleagues.renew"), () => act(renew)),
  };
  return deletable(words, () => api("DELETE", `/api/teachers/${id}`), act);
}
