// The program itself: its version, its log, and Quit.

import { api, serverIsBack } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { confirmFirst } from "./dialogs.js";
import { attempt } from "./room.js";
import { state, update } from "./state.js";
import { button, hint, link, row } from "./widgets.js";

// Until it has closed its port, a server that is quitting still answers.
const STOPPED_WITHIN_MS = 2000;

/** @param {import("../shared/messages.js").ServerInfo} server */
export const programRow = (server) =>
  h(
    "div",
    { class: "row spread program" },
    hint(t("teacher.program.version", { version: server.version })),
    row(
      server.has_log &&
        link(t("teacher.program.log"), "/api/server/log", { icon: "download", kind: "quiet", download: "" }),
      server.can_quit && button(t("teacher.program.quit"), askToQuit, { icon: "power" }),
    ),
  );

/** Always, since children may be playing in a class that this page does not show. */
function askToQuit() {
  const [title, text] = [t("teacher.program.quit_title"), t("teacher.program.quit_text")];
  return confirmFirst({ title, text, action: t("teacher.program.quit") }, quit);
}

async function quit() {
  if (!(await attempt(() => api("POST", "/api/server/quit")))) return false;
  for (const dialog of state.dialogs) dialog.onClose?.();
  update({ hasQuit: true, dialogs: [] });
  // A reload, since what comes back may be a newer version.
  setTimeout(() => serverIsBack().then(() => location.reload()), STOPPED_WITHIN_MS);
  return true;
}

export const stoppedPage = () =>
  h(
    "main",
    { key: "stopped", class: "plain" },
    h("h1", {}, t("teacher.program.stopped")),
    h("p", { role: "status" }, t("teacher.program.stopped_text")),
  );
