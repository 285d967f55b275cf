// The bar across the top: the way back, what the report covers, and its copies.

import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { dayAndTime, fullDay, isoDay, timeOfDay } from "./format.js";
import {
  choices,
  chooseScope,
  chosenChild,
  classPage,
  goTo,
  RECENT,
  roomPath,
  scope,
  state,
  update,
} from "./state.js";
import { glyph, menu } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Report} Report */

export const title = () =>
  state.report?.name ? t("report.title_of", { name: state.report.name }) : t("report.title");

export function topBar() {
  const { view, report, progress, failure } = state;
  const hasLessons = Boolean(report?.lessons.length);
  const hasAnything = hasLessons || (view === "next" && Boolean(progress?.players.length));
  return h(
    "header",
    { class: "top" },
    h("a", { class: "button quiet", href: classPage }, glyph("arrow-left"), t("report.back")),
    h("h1", {}, title()),
    (hasLessons || Boolean(report?.players.length)) && views(),
    report && view === "lessons" && hasLessons && picker(report),
    report && hasAnything && !failure && [copies(), printedScope(report)],
  );
}

function views() {
  const tab = (/** @type {string} */ view, /** @type {string} */ search) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (view !== state.view) goTo(search);
    };
    const current = view === state.view && "page";
    return h("a", { href: search, "aria-current": current, onclick }, t(`report.view.${view}`));
  };
  return h(
    "nav",
    { class: "views", "aria-label": t("report.title") },
    tab("next", "?next"),
    tab("lessons", "?lesson=latest"),
  );
}

/** @param {Report} report */
function picker(report) {
  const chosen = choices();
  const byDates = "from" in chosen || "to" in chosen;
  const round = report.rounds.find((each) => chosen.round && chosen.round !== "all" && each.covered);
  const latest = report.lessons[report.lessons.length - 1];
  const lesson = round?.lesson ?? (chosen.lesson === "latest" ? latest.id : (chosen.lesson ?? "all"));
  const wholeSpan = { from: isoDay(report.lessons[0].started_at), to: isoDay(latest.started_at) };
  /** @type {[string | number, string][]} */
  const lessons = report.lessons.map(({ id, started_at }) => [id, dayAndTime(started_at)]);
  return h(
    "div",
    { class: "picker" },
    menu(
      t("report.scope.lesson"),
      [
        ["all", t("report.scope.everything")],
        ["last", t("report.scope.last", { count: chosen.last || RECENT.last })],
        ["dates", t("report.scope.dates")],
        ...lessons.reverse(),
      ],
      byDates ? "dates" : chosen.last ? "last" : lesson,
      (value) => chooseScope(value === "dates" ? wholeSpan : value === "last" ? RECENT : { lesson: value }),
    ),
    byDates && [dateField("from", t("report.scope.from")), dateField("to", t("report.scope.to"))],
    !byDates && lesson !== "all" && roundMenu(report, Number(lesson), round?.id),
  );
}

/**
 * @param {Report} report
 * @param {number} lesson
 * @param {number} [chosen]
 */
function roundMenu(report, lesson, chosen) {
  const played = report.rounds.filter((round) => round.lesson === lesson);
  if (played.length < 2) return null;
  const severalTables = new Set(played.flatMap((round) => round.tables)).size > 1;
  /** @type {[string | number, string][]} */
  const rounds = played.map(({ id, number, started_at, tables }) => {
    const values = { number, time: timeOfDay(started_at), table: tables[0] };
    const alone = severalTables && tables.length === 1;
    return [id, alone ? t("report.scope.round_at_table", values) : t("report.scope.round_at", values)];
  });
  return menu(
    t("report.scope.round"),
    [["", t("report.scope.all_rounds")], ...rounds],
    chosen ?? "",
    (round) => chooseScope(round ? { round } : { lesson: String(lesson) }),
  );
}

/**
 * @param {"from" | "to"} end
 * @param {string} label
 */
function dateField(end, label) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (!target.value || target.validity.valid) chooseScope({ ...choices(), [end]: target.value });
  };
  // The limits pass over a year that is half typed.
  const field = { type: "date", min: "2000-01-01", max: "2999-12-31", value: choices()[end] ?? "", onchange };
  // A date that was passed over gives way to the one in force.
  return h("label", {}, label, h("input", { ...field, onblur: () => setTimeout(update, 0, {}) }));
}

function copies() {
  const covered = state.view === "next" ? { lesson: "all" } : scope();
  const download = (/** @type {string} */ extension, /** @type {string} */ format) =>
    h(
      "a",
      {
        class: "button quiet",
        href: roomPath(`report.${extension}`, { ...covered, language: language() }),
        download: true,
        "aria-label": t("report.download", { format }),
      },
      glyph("download"),
      format,
    );
  return h(
    "div",
    { class: "copies" },
    state.view === "next" && forParents(),
    h("button", { class: "button quiet", onclick: () => print() }, glyph("print"), t("report.print")),
    download("xlsx", "Excel"),
    download("csv", "CSV"),
  );
}

function forParents() {
  const child = chosenChild();
  const paper = /-(US|CA)$/.test(navigator.language) ? "letter" : "a4";
  const query = { default_language: language(), paper, ...(child && { player: String(child.id) }) };
  return h(
    "a",
    { class: "button quiet", href: roomPath("parents.html", query), target: "_blank" },
    glyph("home"),
    child ? t("report.parents_sheet") : t("report.parents_sheets"),
  );
}

/** On paper it stands in for the menus. */
function printedScope(/** @type {Report} */ report) {
  if (state.view === "next") return h("p", { class: "on-paper" }, fullDay(Date.now()));
  const lessons = report.lessons.filter(({ id }) => report.covered_lessons.includes(id));
  const covered = report.rounds.filter((round) => round.covered);
  if (!lessons.length) return null;
  const ends = [lessons[0], lessons[lessons.length - 1]];
  const days = [...new Set(ends.map((lesson) => fullDay(lesson.started_at)))].join(" – ");
  const rounds =
    covered.length === 1
      ? t("report.scope.round_at", { number: covered[0].number, time: timeOfDay(covered[0].started_at) })
      : t("report.scope.rounds", { count: covered.length });
  return h("p", { class: "on-paper" }, covered.length ? `${days} · ${rounds}` : days);
}
