// A class list: pasted or uploaded, then checked and mended before anything is saved.

import { api } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { attempt, request, tell } from "./room.js";
import { redraw } from "./state.js";
import { button, fileButton, hint, iconButton, row } from "./widgets.js";

/** @typedef {{key: number, name: string}} Line */
/** @typedef {{target: HTMLInputElement}} Typing */

export function openRoster() {
  let pasted = "";
  /** @type {Line[] | null} */
  let lines = null;
  let keys = 0;
  let saving = false;

  function show(/** @type {Line[] | null} */ shown) {
    lines = shown;
    redraw();
  }

  const read = (/** @type {Blob} */ list) =>
    attempt(async () => {
      /** @type {import("../shared/messages.js").NamesRead} */
      const { names } = await api("POST", "/api/rosters/read", list);
      show(names.map((name) => ({ key: ++keys, name })));
    });

  async function save(/** @type {string[]} */ names) {
    if (saving) return;
    saving = true;
    await attempt(async () => {
      const { added } = await request("POST", "/roster", { names });
      close();
      tell(added ? t("teacher.roster.added", { count: added }) : t("teacher.roster.none_added"));
    });
    saving = false;
  }

  function source() {
    const oninput = (/** @type {Typing} */ { target }) => (pasted = target.value);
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
      ),
      hint(t("teacher.roster.privacy")),
    );
  }

  function preview(/** @type {Line[]} */ all) {
    const names = all.map((line) => line.name.trim()).filter(Boolean);
    const field = (/** @type {Line} */ line, /** @type {number} */ index) =>
      h(
        "li",
        { key: line.key },
        h("input", {
          type: "text",
          dir: "auto",
          maxlength: 60,
          autocomplete: "off",
          "aria-label": t("teacher.roster.name", { number: index + 1 }),
          value: line.name,
          oninput: (/** @type {Typing} */ { target }) => {
            line.name = target.value;
            redraw();
          },
        }),
        iconButton("cross", t("teacher.roster.drop", { number: index + 1 }), () =>
          show(all.filter((other) => other !== line)),
        ),
      );
    return h(
      "div",
      { key: "preview", class: "stack" },
      h("p", {}, t("teacher.roster.check")),
      h("ul", { class: "roster" }, all.map(field)),
      row(
        button(t("teacher.roster.save", { count: names.length }), () => save(names), {
          kind: "primary",
          off: !names.length,
        }),
        button(t("teacher.roster.another"), () => show([...all, { key: ++keys, name: "" }]), {
          icon: "plus",
        }),
        button(t("teacher.back"), () => show(null), { icon: "arrow-left", kind: "quiet" }),
      ),
    );
  }

  const close = openDialog(() => ({
    title: t("teacher.roster.title"),
    wide: Boolean(lines),
    body: lines ? preview(lines) : source(),
  }));
}
