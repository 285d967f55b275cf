// The controls that the teacher's pages are made of.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { state } from "./state.js";

/** @typedef {import("../shared/redraw.js").Content} Content */
/** @typedef {import("../shared/redraw.js").Props} Props */
/** @typedef {{icon?: string, kind?: string, off?: boolean, repeats?: boolean} & Props} ButtonOptions */

/** @type {WeakSet<Element>} */
const busy = new WeakSet();

/**
 * A control that still waits for its answer takes no second press.
 * @param {Element} control
 * @param {() => unknown} act
 */
async function oneAtATime(control, act) {
  if (busy.has(control)) return;
  busy.add(control);
  try {
    await act();
  } finally {
    busy.delete(control);
  }
}

/**
 * @param {Content} label
 * @param {() => unknown} onclick is not called again until a promise that it returns has settled
 * @param {ButtonOptions} [options] `off` greys it out but, unlike `disabled`, lets it keep the focus;
 *   `repeats` is for a button that is meant to be pressed again and again
 */
export function button(label, onclick, { icon, kind = "", off, repeats, ...props } = {}) {
  const press = (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
    off || (repeats ? onclick() : oneAtATime(currentTarget, onclick));
  const action = { onclick: press, "aria-disabled": off && "true", "data-repeats": repeats };
  return h(
    "button",
    { type: "button", class: `button ${kind}`, ...action, ...props },
    icon && glyph(icon),
    label && h("span", {}, label),
  );
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {ButtonOptions} [options]
 */
export const iconButton = (icon, label, onclick, options) =>
  button(null, onclick, { icon, kind: "quiet icon-only", "aria-label": label, title: label, ...options });

/**
 * @param {string} label
 * @param {string} href
 * @param {{icon?: string, kind?: string} & Props} [options]
 */
export const link = (label, href, { icon, kind = "", ...props } = {}) =>
  h("a", { class: `button ${kind}`, href, ...props }, icon && glyph(icon), h("span", {}, label));

export const hint = (/** @type {Content} */ text) => h("p", { class: "hint" }, text);

export const row = (/** @type {Content[]} */ ...items) => h("div", { class: "row" }, ...items);

/** An icon that stands for words, which a screen reader and a resting mouse both get. */
export const sign = (/** @type {string} */ icon, /** @type {string} */ label, kind = "") =>
  h("span", { class: `sign ${kind}`, role: "img", "aria-label": label, title: label }, glyph(icon));

/**
 * @param {string} key
 * @param {string} kind
 * @param {Content} art
 * @param {string} text
 * @param {...Content} actions
 */
export const banner = (key, kind, art, text, ...actions) =>
  h("div", { key, class: `notice ${kind}` }, art, h("p", {}, text), ...actions);

export const section = (/** @type {string} */ title, /** @type {Content[]} */ ...content) =>
  h("section", { class: "stack" }, h("h3", {}, title), ...content);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {Props} [props]
 */
export function toggle(label, checked, onChange, props) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.checked);
  return h(
    "label",
    { class: "toggle" },
    h("input", { type: "checkbox", checked, onchange, ...props }),
    h("span", {}, label),
  );
}

/**
 * A few options side by side, one of them chosen.
 * @template T
 * @param {string} name
 * @param {string} legend
 * @param {[T, string][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onChange
 */
export function choice(name, legend, options, chosen, onChange) {
  const items = options.map(([value, label]) =>
    h(
      "label",
      { key: String(value), class: value === chosen ? "option chosen" : "option" },
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChange(value) }),
      h("span", {}, label),
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", { class: "options" }, items));
}

/**
 * A labelled drop-down menu, whose values keep their types.
 * @template T
 * @param {string} label
 * @param {[value: T, text: string, disabled?: boolean][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onChange
 */
export function menu(label, options, chosen, onChange, kind = "") {
  const encode = (/** @type {T} */ value) => JSON.stringify(value) ?? "";
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    onChange(options[target.selectedIndex][0]);
  const items = options.map(([value, text, disabled]) =>
    h("option", { key: encode(value), value: encode(value), disabled }, text),
  );
  return h(
    "label",
    { class: `field ${kind}` },
    h("span", {}, label),
    h("select", { value: encode(chosen), onchange, "aria-label": label }, items),
  );
}

/**
 * A menu's numbers, with the present one among them even if a script chose it.
 * @param {number[]} usual
 * @param {unknown} present
 * @param {(value: number) => string} describe
 * @returns {[number, string][]}
 */
export function numbers(usual, present, describe) {
  const all = new Set(typeof present === "number" ? [...usual, present] : usual);
  return [...all].sort((a, b) => a - b).map((value) => [value, describe(value)]);
}

/**
 * One line of text and its button. What is typed stays in the field, whatever is redrawn around it.
 * @param {{label: string, action: string, initial?: string, required?: boolean}} options
 * @param {(text: string, form: HTMLFormElement) => unknown} onSubmit
 */
export function textForm({ label, action, initial = "", required }, onSubmit) {
  const onsubmit = (/** @type {Event & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    const form = event.target;
    oneAtATime(form, () => onSubmit(String(new FormData(form).get("text")).trim(), form));
  };
  const input = { type: "text", name: "text", maxlength: 60, dir: "auto", autocomplete: "off", required };
  return h(
    "form",
    { class: "text-form", onsubmit },
    h("label", { class: "field" }, h("span", {}, label), h("input", { ...input, initial })),
    h("button", { class: "button" }, action),
  );
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 * @param {string} [accept] empty for any file, as for an ending that tablets and Macs do not know
 */
export function fileButton(label, onFile, accept = ".csv,.tsv,.txt,.xlsx,.xls,.htm,.html") {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.length) await onFile(target.files[0]);
    // Without this, choosing the same file again after mending it would do nothing.
    target.value = "";
  };
  const input = h("input", { type: "file", accept, onchange });
  return h("label", { class: "button file-button" }, glyph("upload"), h("span", {}, label), input);
}

export const seconds = (/** @type {number} */ ms) =>
  t("teacher.seconds", { seconds: (ms / 1000).toLocaleString(language(), { maximumFractionDigits: 3 }) });

export const dateOf = (/** @type {number} */ unixMs) =>
  new Date(unixMs).toLocaleDateString(language(), { day: "numeric", month: "long", year: "numeric" });

export const momentOf = (/** @type {number} */ unixMs) =>
  new Date(unixMs).toLocaleString(language(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });

export const signedInAs = (/** @type {import("../shared/messages.js").ServerInfo} */ server) => [
  `${t("teacher.signed_in")} `,
  h("bdi", {}, server.teacher || t(server.first_teacher ? "teacher.first_teacher" : "teacher.nameless")),
];

export const signedOutPage = () =>
  h(
    "main",
    { key: "signed-out", class: "plain" },
    h("h1", {}, t("teacher.signed_out.title")),
    h(
      "p",
      { role: "alert" },
      t(state.server?.standing_in_until ? "teacher.stand_in.over" : "teacher.signed_out.text"),
    ),
  );
