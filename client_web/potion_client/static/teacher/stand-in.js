// Somebody else runs the class for a day: the link that lets them in, and what they are told.

import { api } from "../shared/api.js";
import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { copyTextOf } from "./copying.js";
import { openDialog } from "./dialogs.js";
import { attempt, request, tell } from "./room.js";
import { redraw, state } from "./state.js";
import { banner, button, hint, momentOf, row } from "./widgets.js";

/** False for a stand-in, who is not shown the controls that the server would refuse them. */
export const isOwnTeacher = () => !state.server?.standing_in_until;

export function standInBanner() {
  const until = state.server?.standing_in_until;
  if (!until) return null;
  const stop = async () => (await attempt(() => api("POST", "/api/signout", {}))) && location.reload();
  const text = t("teacher.stand_in.banner", { time: momentOf(until) });
  return banner(
    "stand-in",
    "",
    glyph("key"),
    text,
    button(t("teacher.stand_in.stop"), stop, { kind: "quiet" }),
  );
}

export async function openStandInLink() {
  /** @type {import("../shared/messages.js").StandInLink} */
  let made = { until: null, link: null };
  const ask = async (/** @type {"GET" | "POST" | "DELETE"} */ method) => {
    const worked = await attempt(async () => (made = await request(method, "/stand-in")));
    redraw();
    return worked;
  };
  const revoke = async () => (await ask("DELETE")) && tell(t("teacher.stand_in.revoked"));
  if (!(await ask("GET"))) return;
  openDialog(() => ({
    title: t("teacher.stand_in.title"),
    body: [
      h("p", {}, t("teacher.stand_in.text")),
      h(
        "div",
        { class: "stack", role: "status" },
        made.until && h("strong", {}, t("teacher.stand_in.until", { time: momentOf(made.until) })),
        made.link ? shownOnce(made.link) : hint(t("teacher.stand_in.careful")),
      ),
      row(
        !made.link &&
          button(t(made.until ? "teacher.stand_in.remake" : "teacher.stand_in.make"), () => ask("POST"), {
            icon: "key",
          }),
        made.until && button(t("teacher.stand_in.revoke"), revoke, { icon: "cross", key: "revoke" }),
      ),
    ],
  }));
}

/** @param {string} link */
function shownOnce(link) {
  const copy = () => copyTextOf(".secret code") && tell(t("teacher.stand_in.copied"));
  return h(
    "div",
    { class: "secret stack" },
    h("p", {}, t("teacher.stand_in.once")),
    h("code", { translate: "no" }, link),
    row(button(t("teacher.stand_in.copy"), copy)),
  );
}
