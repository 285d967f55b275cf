// The preview of a class list: who is new, who is in the class, who is not on it, and what was left out.

import { avatar, nameOf } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { h } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { redraw } from "./state.js";
import { button, hint, menu, row, sign } from "./widgets.js";

/** @typedef {import("./roster-draft.js").Draft} Draft */
/** @typedef {import("./roster-draft.js").Line} Line */
/** @typedef {import("./roster-draft.js").Child} Child */
/** @typedef {Draft["outcome"]} Outcome */
/** @typedef {{target: HTMLInputElement}} Typing */

// More than this, and she is most likely adding a few children rather than giving the whole list again.
const FEW_MISSING = 6;

/**
 * @param {Draft} draft
 * @param {string} source the id of the column in use, or "" for the reader's own choice
 * @param {{choose: (source: string) => unknown, save: () => unknown, back: () => unknown}} actions
 */
export function preview(draft, source, { choose, save, back }) {
  const { outcome } = draft;
  const { problem, sources } = draft.preview;
  const { kept, removed, unanswered } = outcome;
  const leftOut = draft.lines.filter((line) => line.left_out);
  const listed = draft.lines.filter((line) => !line.left_out);
  const label = removed.length
    ? t("teacher.roster.save_and_remove", { count: removed.length })
    : t("teacher.roster.save", { count: kept.length });
  const addLine = () => {
    draft.addLine();
    redraw();
    requestAnimationFrame(() => document.getElementById(`roster-${draft.lines.length}`)?.focus());
  };
  return h(
    "div",
    { key: "preview", class: "stack roster-preview" },
    h(
      "div",
      { class: "row spread" },
      problem ? trouble(problem, sources.length > 0) : summary(outcome),
      sources.length > (problem || source ? 0 : 1) && sourceMenu(sources, source, choose),
    ),
    questions(draft, outcome),
    listed.length > 0 && lines(draft, outcome, listed, "roster"),
    !problem && row(button(t("teacher.roster.another"), addLine, { icon: "plus", kind: "quiet" })),
    kept.length > 0 && notOnTheList(draft, outcome),
    leftOut.length > 0 &&
      h(
        "details",
        { class: "left-out", open: Boolean(problem) },
        h("summary", {}, t("teacher.roster.left_out", { count: leftOut.length })),
        hint(t("teacher.roster.left_out_hint")),
        lines(draft, outcome, leftOut, ""),
      ),
    h(
      "div",
      { class: "row roster-foot" },
      button(label, save, { kind: "primary", off: !kept.length || unanswered.length > 0 }),
      button(t("teacher.back"), back, { icon: "arrow-left", kind: "quiet" }),
      unanswered.length > 0 && hint(t("teacher.roster.answer_first")),
    ),
  );
}

const trouble = (/** @type {string} */ problem, /** @type {boolean} */ canChoose) =>
  h(
    "div",
    { class: "notice", role: "alert" },
    h("p", {}, problem, canChoose && ` ${t("teacher.roster.or_choose")}`),
  );

/** @param {Outcome} outcome */
function summary({ kept, matches, missing, unanswered }) {
  const staying = [...matches.values()].filter((child) => !child.removed).length;
  const counts = [
    !unanswered.length && t("teacher.roster.count_new", { count: kept.length - staying }),
    staying > 0 && t("teacher.roster.count_known", { count: staying }),
    missing.length > 0 && t("teacher.roster.missing", { count: missing.length }),
  ];
  return h(
    "div",
    { class: "roster-summary" },
    h("p", { role: "status" }, counts.filter(Boolean).join(" · ")),
    hint(t("teacher.roster.check")),
  );
}

/**
 * @param {import("../shared/messages.js").ListSource[]} sources
 * @param {string} chosen
 * @param {(source: string) => unknown} choose
 */
function sourceMenu(sources, chosen, choose) {
  /** @type {[string, string][]} */
  const options = sources.map(({ id, kind, sheet, column, heading }) => {
    const part = heading || t(`teacher.roster.source.${kind}`, { number: column ?? 0 });
    return [id, sheet ? `${sheet}: ${part}` : part];
  });
  return menu(t("teacher.roster.column"), [["", t("teacher.roster.found")], ...options], chosen, choose);
}

/**
 * @param {Draft} draft
 * @param {Outcome} outcome
 * @param {Line[]} shown
 * @param {string} kind
 */
function lines(draft, outcome, shown, kind) {
  const longest = Math.max(...shown.map((line) => line.name.length));
  const items = shown.map((line) => lineItem(draft, outcome, line));
  return h("ul", { class: `roster-lines ${kind}`, "--letters": longest }, items);
}

/**
 * @param {Draft} draft
 * @param {Outcome} outcome
 * @param {Line} line
 */
function lineItem(draft, outcome, line) {
  const { number } = line;
  const child = outcome.matches.get(line);
  const name = draft.nameOf(line, child);
  const notes = [
    line.left_out && t(`teacher.roster.why.${line.left_out}`),
    child?.removed && t("teacher.roster.comes_back"),
    child && child.name !== name.trim() && t("teacher.roster.was", { name: isolate(playerLabel(child)) }),
  ].filter(Boolean);
  return h(
    "li",
    { key: number, class: !line.ticked && "unticked" },
    tickBox(t("teacher.roster.keep", { number }), line.ticked, (ticked) => (line.ticked = ticked)),
    h("input", {
      id: `roster-${number}`,
      type: "text",
      dir: "auto",
      maxlength: 60,
      autocomplete: "off",
      "aria-label": t("teacher.roster.name", { number }),
      "aria-describedby": notes.length > 0 && `roster-note-${number}`,
      value: name,
      oninput: (/** @type {Typing} */ { target }) => {
        line.typed = target.value;
        redraw();
      },
    }),
    draft.preview.children.length > 0 && h("span", { class: "roster-mark" }, mark(outcome, line)),
    notes.length > 0 && h("p", { class: "hint", id: `roster-note-${number}` }, notes.join(" · ")),
  );
}

/**
 * @param {Outcome} outcome
 * @param {Line} line
 */
function mark({ kept, matches, unanswered }, line) {
  const child = matches.get(line);
  if (child) {
    const label = t(child.removed ? "teacher.roster.comes_back" : "teacher.roster.known");
    return h("span", { role: "img", "aria-label": label, title: label }, avatar(child.picture));
  }
  if (!kept.includes(line)) return null;
  const isAsked = unanswered.some((each) => each.maybe.includes(line.number - 1));
  if (isAsked) return sign("warning", t("teacher.roster.answer_first"));
  return h("span", { class: "roster-new" }, t("teacher.roster.new"));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
function tickBox(label, checked, onChange) {
  const onchange = (/** @type {Typing} */ { target }) => {
    onChange(target.checked);
    redraw();
  };
  return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
}

const who = (/** @type {Child} */ child) =>
  h("span", { class: "roster-who", title: playerLabel(child) }, avatar(child.picture), nameOf(child));

/**
 * @param {Draft} draft
 * @param {Outcome} outcome
 */
function questions(draft, outcome) {
  if (!outcome.asked.length) return null;
  const items = outcome.asked.map((child) =>
    h("li", { key: child.id }, who(child), whichLine(draft, outcome, child)),
  );
  return h(
    "div",
    { class: "notice request roster-questions" },
    h("p", {}, t("teacher.roster.which")),
    h("ul", { class: "roster-children" }, items),
  );
}

/**
 * @param {Draft} draft
 * @param {Outcome} outcome
 * @param {Child} child
 */
function whichLine(draft, { matches, unanswered }, child) {
  const choices = draft.choicesFor(child, matches);
  if (!choices.length) return null;
  const isOpen = unanswered.includes(child);
  const chosen = choices.find((line) => matches.get(line) === child);
  const onchange = (/** @type {Typing} */ { target }) => {
    draft.answers.set(child, choices.find((line) => String(line.number) === target.value) ?? null);
    redraw();
  };
  const option = (/** @type {string | number} */ value, /** @type {string} */ text) =>
    h("option", { key: value, value: String(value) }, text);
  return h(
    "select",
    {
      "aria-label": t("teacher.roster.listed_as", { name: playerLabel(child) }),
      value: isOpen ? "open" : String(chosen?.number ?? "none"),
      onchange,
    },
    isOpen && option("open", t("teacher.roster.choose")),
    option("none", t("teacher.roster.not_listed")),
    choices.map((line) => option(line.number, t("teacher.roster.is", { name: line.typed ?? line.name }))),
  );
}

/**
 * A child whom she finds on the list after all stays here, so that she can take that back.
 * @param {Draft} draft
 * @param {Outcome} outcome
 */
function notOnTheList(draft, outcome) {
  const { missing, asked } = outcome;
  const { children, rows } = draft.preview;
  const shown = children.filter(
    (child) => missing.includes(child) || (draft.answers.get(child) && !asked.includes(child)),
  );
  if (!shown.length) return null;
  const item = (/** @type {Child} */ child) =>
    h(
      "li",
      { key: child.id },
      who(child),
      !asked.includes(child) && !draft.hasRow(child) && whichLine(draft, outcome, child),
      missing.includes(child) &&
        h(
          "label",
          { class: "toggle" },
          tickBox(
            `${t("teacher.roster.remove")}: ${playerLabel(child)}`,
            draft.leaving.has(child),
            (ticked) => (ticked ? draft.leaving.add(child) : draft.leaving.delete(child)),
          ),
          h("span", {}, t("teacher.roster.remove")),
        ),
    );
  const unlisted = children.filter((child) => !child.removed && !rows.some((row) => row.player === child.id));
  return h(
    "details",
    { class: "not-listed", open: unlisted.length <= FEW_MISSING },
    h("summary", {}, t("teacher.roster.missing", { count: missing.length })),
    hint(t("teacher.roster.missing_hint")),
    h("ul", { class: "roster-children" }, shown.map(item)),
  );
}
