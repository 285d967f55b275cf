// A table's own game, level and speed.

import { inRound } from "../shared/games.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { without } from "./class-settings.js";
import { openDialog } from "./dialogs.js";
import { claimOptions, gameOptions, levelOptions, speedName, speedOptions } from "./options.js";
import { changeTable, command, practise } from "./room.js";
import { state, tableOf } from "./state.js";
import { button, hint, iconButton, menu, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").RoomTable} Table */

const colourName = (/** @type {boolean} */ on) =>
  t(on ? "teacher.table.colours" : "teacher.table.no_colours");

/** What sets this table apart from the class, in a line. */
export function ownSettings(/** @type {Table} */ { own }) {
  const parts = [
    own.game && t(`teacher.game.${own.game}`),
    own.level && t(`teacher.level.${own.level}`),
    own.colour !== undefined && colourName(own.colour),
    own.claim && t(`teacher.claim.${own.claim}`),
    own.deal_every_ms !== undefined && speedName(own.deal_every_ms),
  ].filter(Boolean);
  return parts.length > 0 && h("p", { class: "own-settings" }, parts.join(" · "));
}

export const tableSettingsButton = (/** @type {Table} */ { table }) =>
  iconButton("gear", t("teacher.table.settings", { table }), () => openTableSettings(table));

/** @param {number} number */
function openTableSettings(number) {
  const begin = async (/** @type {Promise<boolean>} */ started) => (await started) && close();
  const close = openDialog((room) => {
    const table = tableOf(room, number);
    if (!table) return null;
    const pick = (
      /** @type {keyof Table["own"]} */ name,
      /** @type {string} */ label,
      /** @type {[unknown, string][]} */ options,
    ) =>
      menu(label, [[undefined, t("teacher.table.as_class")], ...options], table.own[name], (value) => {
        // Not the drawn table's, which lacks a choice that was made since the last frame.
        const { own } = tableOf(state.room ?? room, number) ?? table;
        return changeTable(number, value === undefined ? without(own, name) : { ...own, [name]: value });
      });
    return {
      title: t("teacher.table.settings", { table: number }),
      body: [
        h(
          "div",
          { class: "columns" },
          pick("game", t("teacher.setup.game"), gameOptions()),
          pick("level", t("teacher.setup.level"), levelOptions()),
          pick("deal_every_ms", t("teacher.speed.label"), speedOptions(table.own.deal_every_ms)),
          pick("colour", t("teacher.table.colour"), [
            [true, colourName(true)],
            [false, colourName(false)],
          ]),
          pick("claim", t("teacher.more.claim"), claimOptions()),
        ),
        hint(`${t("teacher.table.when")} ${t("teacher.table.lasts")}`),
        !inRound(table.view) &&
          row(
            button(t("teacher.table.start", { table: number }), () => begin(command("start", number)), {
              icon: "play",
            }),
            button(t("teacher.after.practise"), () => begin(practise(number)), {
              icon: "star",
            }),
          ),
      ],
    };
  });
}
