// A class as it is named and listed, wherever a teacher picks one.

import { api } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { confirmFirst } from "./dialogs.js";
import { attempt, tellErased } from "./room.js";
import { dateOf } from "./widgets.js";

/** @typedef {import("../shared/messages.js").ListedRoom} ListedRoom */
/** @typedef {{code: string, name: string}} Named */

const titleOf = (/** @type {Named} */ { code, name }) => name || t("teacher.classes.unnamed", { code });

export const className = (/** @type {Named} */ room) => h("bdi", {}, titleOf(room));

/** For a sentence. */
export const classInText = (/** @type {Named} */ room) => isolate(titleOf(room));

/** @returns {Promise<ListedRoom[]>} */
export const listClasses = async () => (await api("GET", "/api/rooms")).rooms;

export const classSummary = (/** @type {ListedRoom} */ room) => [
  h("strong", { class: "name" }, className(room)),
  h("small", {}, `${t("teacher.classes.children", { count: room.children })} · ${dateOf(room.active_at)}`),
];

/**
 * @param {ListedRoom} room
 * @param {() => unknown} choose
 */
export const classButton = (room, choose) =>
  h(
    "li",
    { key: room.code },
    h("button", { type: "button", class: "chip", onclick: choose }, classSummary(room)),
  );

/**
 * @param {Named} room
 * @param {() => unknown} [then]
 */
export function askToErase(room, then) {
  const name = classInText(room);
  const words = {
    title: t("teacher.classes.erase_ask", { name }),
    text: t("teacher.classes.erase_text"),
    action: t("teacher.erase"),
  };
  const erase = async () => {
    const { pending } = await api("DELETE", `/api/rooms/${room.code}`);
    await then?.();
    tellErased(name, pending);
  };
  confirmFirst(words, () => attempt(erase));
}
