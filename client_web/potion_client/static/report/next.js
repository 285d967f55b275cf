// What the class or one child knows now, and needs next.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { findings } from "./advice.js";
import { childGrid, classGrid } from "./fact-grid.js";
import { countOf, factChips, stepName } from "./facts.js";
import { rightOf } from "./format.js";
import { groups } from "./groups.js";
import { growth } from "./growth.js";
import { learnerHeading, tile } from "./learner.js";
import { allLearners } from "./learners.js";
import { path } from "./path.js";
import { state } from "./state.js";

/** @typedef {import("../shared/messages.js").Report} Report */
/** @typedef {import("../shared/messages.js").Progress} Progress */

/**
 * @param {Progress} progress
 * @param {Report} report
 */
export function classNext(progress, report) {
  const lessons = report.covered_lessons.length;
  return [
    groups(progress),
    lessons > 0 &&
      findings(report, lessons > 1 ? t("report.lately", { count: lessons }) : t("report.stands_out")),
    h(
      "div",
      { class: "beside" },
      h("div", { class: "screen" }, classGrid(progress.players), growth(progress.growth, true)),
      path(progress),
    ),
  ];
}

/**
 * @param {Progress} progress
 * @param {Report} report
 * @param {import("../shared/messages.js").ChildProgress} child
 */
export function childNext(progress, report, child) {
  const children = allLearners(report).filter(
    ({ ids }) => ids.length === 1 && progress.players.some(({ id }) => id === ids[0]),
  );
  const learner = children.find(({ ids }) => ids[0] === child.id);
  if (!learner) return [];
  const { placed, working_on, step } = child;
  const where = !placed
    ? t("report.path.unplaced")
    : working_on
      ? stepName(working_on)
      : t("report.path.finished");
  const tasks = { right: learner.tasks_right, attempts: learner.tasks };
  const idle = report.findings.some(
    ({ kind, players }) => kind === "hardly_played" && players.includes(child.id),
  );
  const notes = [
    learner.weak_in_tasks && t("report.child.weak_in_tasks", { score: rightOf(tasks) }),
    learner.weak && t("report.child.weak", { score: rightOf(learner) }),
    idle && t("report.child.hardly_played"),
    placed &&
      working_on !== step &&
      !(working_on === null && step === lastStep()) &&
      t("report.child.checking", { step: stepName(step) }),
  ];
  return [
    h(
      "section",
      { class: "panel learner" },
      learnerHeading(learner, children),
      h(
        "dl",
        { class: "now" },
        tile(child.pinned ? t("report.child.pinned") : t("report.column.working_on"), where),
        child.next_facts.length > 0 && tile(t("report.column.next_facts"), factChips(child.next_facts)),
        tile(t("report.child.secure"), countOf(child, "secure")),
        tile(t("report.child.learning"), countOf(child, "learning")),
      ),
      notes.map((note) => note && h("p", {}, note)),
    ),
    h("div", { class: "beside" }, childGrid(child), growth(child.growth, false)),
  ];
}

const lastStep = () => state.steps[state.steps.length - 1].id;
