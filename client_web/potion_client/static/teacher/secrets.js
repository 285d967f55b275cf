// What keys and teachers' sign-in links have in common: each shows once, and can be taken away after a yes.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { button, row } from "./widgets.js";

/** @typedef {import("../shared/redraw.js").Content} Content */
/** @typedef {(work: () => unknown) => Promise<void>} Act runs a change, then draws the page again */

/** @type {{owner: string, advice: string, secret: string} | null} */
let shown = null;
/** @type {string | null} whose deletion awaits a yes */
let doomed = null;

/** @param {{owner: string, advice: string, secret: string} | null} secret */
export function reveal(secret) {
  shown = secret;
}

/**
 * @param {"key" | "teacher"} kind
 * @param {Act} act
 */
export const revealed = (kind, act) =>
  h(
    "div",
    { role: "status" },
    shown?.owner.startsWith(kind) &&
      h(
        "div",
        { class: "secret stack" },
        h("p", {}, shown.advice),
        h("code", { translate: "no" }, shown.secret),
        row(button(t("teacher.dismiss"), () => act(() => reveal(null)))),
      ),
  );

/**
 * @param {{owner: string, name: string, detail: string, question: string, yes: string, extra?: Content}} line
 * @param {() => Promise<unknown>} erase
 * @param {Act} act
 */
export function deletable({ owner, name, detail, question, yes, extra }, erase, act) {
  const asking = doomed === owner;
  const agree = async () => {
    await erase();
    if (shown?.owner === owner) reveal(null);
    doomed = null;
  };
  const ask = () => (doomed = asking ? null : owner);
  return h(
    "li",
    { key: owner, class: "row spread" },
    asking
      ? h("p", { key: "question", role: "alert" }, question)
      : h("p", {}, h("strong", {}, h("bdi", {}, name)), ` · ${detail}`),
    row(
      asking && button(yes, () => act(agree), { kind: "danger" }),
      !asking && extra,
      button(t(asking ? "teacher.cancel" : "teacher.keys.delete"), () => act(ask)),
    ),
  );
}
