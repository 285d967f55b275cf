// What a child has of their own, on whichever tablet they sit down at.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { faceOptions, languageOptions } from "./options.js";
import { change } from "./room.js";
import { playerOf } from "./state.js";
import { menu, row, section, toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

/** @param {Player} child @param {import("../shared/messages.js").ServerInfo} server */
export function ownSettings({ id, language, faces, calm }, server) {
  /** @param {"language" | "faces" | "calm"} name */
  const set = (name) => (/** @type {unknown} */ value) =>
    change("PATCH", `/players/${id}`, { [name]: value }, (room) =>
      Object.assign(playerOf(room, id) ?? {}, { [name]: value }),
    );
  /** @param {[string, string][]} options @returns {[string | null, string][]} */
  const orTheClass = (options) => [[null, t("teacher.own.as_class")], ...options];
  return section(
    t("teacher.own.title"),
    row(
      menu(t("teacher.own.language"), orTheClass(languageOptions(server)), language, set("language")),
      menu(t("teacher.more.faces"), orTheClass(faceOptions()), faces, set("faces")),
    ),
    toggle(t("teacher.own.calm"), calm, set("calm"), { "aria-describedby": "calm" }),
    h("p", { id: "calm", class: "hint" }, t("teacher.own.calm_hint")),
  );
}
