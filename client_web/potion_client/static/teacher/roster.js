// A class list: pasted or uploaded, then checked and mended before anything is saved.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { attempt, changePlayer, request, tell } from "./room.js";
import { Draft } from "./roster-draft.js";
import { preview } from "./roster-preview.js";
import { redraw } from "./state.js";
import { button, fileButton, hint, row } from "./widgets.js";

export function openRoster() {
  let pasted = "";
  /** @type {{list: Blob, source: string, draft: Draft} | null} */
  let shown = null;
  let reading = false;

  /** The server keeps nothing of a list, so it is sent again for each choice of column. */
  async function read(/** @type {Blob} */ list, source = "") {
    reading = true;
    redraw();
    await attempt(async () => {
      const answer = await request("POST", `/roster/preview?source=${source}`, list);
      shown = { list, source, draft: new Draft(answer) };
    });
    reading = false;
    redraw();
  }

  async function save(/** @type {Draft} */ { checked }) {
    await attempt(async () => {
      const saved = await request("POST", "/roster/checked", checked);
      const removed = checked.remove ?? [];
      const bringBack = () => removed.map((id) => changePlayer(id, { removed: false }));
      close();
      // Undo brings children back and no more, so it is offered only where that undoes everything.
      tell(whatChanged(saved), saved.removed && !saved.added && !saved.renamed ? bringBack : undefined);
    });
  }

  function source() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (pasted = target.value);
    return h(
      "div",
      { key: "source", class: "stack" },
      h(
        "label",
        { class: "field" },
        h("span", {}, t("teacher.roster.paste")),
        h("textarea", { rows: 9, dir: "auto", spellcheck: "false", value: pasted, oninput }),
      ),
      row(
        button(t("teacher.roster.preview"), () => read(new Blob([pasted])), { kind: "primary" }),
        fileButton(t("teacher.roster.upload"), read),
        h("span", { role: "status" }, reading && t("teacher.roster.reading")),
      ),
      hint(t("teacher.roster.privacy")),
    );
  }

  function body() {
    if (!shown) return source();
    const { list, draft } = shown;
    return preview(draft, shown.source, {
      choose: (source) => read(list, source),
      save: () => save(draft),
      back() {
        shown = null;
        redraw();
      },
    });
  }

  const close = openDialog(() => ({ title: t("teacher.roster.title"), wide: Boolean(shown), body: body() }));
}

/** @param {import("../shared/messages.js").ListSaved} saved */
function whatChanged({ added, renamed, removed }) {
  const sentences = [
    added && t("teacher.roster.added", { count: added }),
    renamed && t("teacher.roster.renamed", { count: renamed }),
    removed && t("teacher.roster.removed", { count: removed }),
  ];
  return sentences.filter(Boolean).join(" ") || t("teacher.roster.none_added");
}
