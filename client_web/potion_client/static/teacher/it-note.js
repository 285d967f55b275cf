// A note for the school's IT: what the program is, what it stores, and the firewall's one rule.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { copyTextOf } from "./copying.js";
import { openDialog } from "./dialogs.js";
import { tell } from "./room.js";
import { button, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").ServerInfo} Server */

/** @param {Server} server */
export const noteButton = (server) =>
  server.firewall && button(t("teacher.it_note.title"), openNote, { icon: "pencil" });

function openNote() {
  openDialog((_, { firewall, version, data_folder }) => {
    if (!firewall) return null;
    const { program, port, commands } = firewall;
    const text = t("teacher.it_note.text", { version, program, port, folder: data_folder ?? "" });
    return {
      title: t("teacher.it_note.title"),
      wide: true,
      body: [
        row(
          button(t("teacher.it_note.copy"), copyNote, { kind: "primary" }),
          h("p", {}, t("teacher.it_note.how")),
        ),
        h("div", { class: "it-note" }, text, h("pre", { dir: "ltr", translate: "no" }, commands.join("\n"))),
      ],
    };
  });
}

const copyNote = () => copyTextOf(".it-note") && tell(t("teacher.it_note.copied"));
