// Who needs the same thing next.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { factChips, stepName } from "./facts.js";
import { childLinks } from "./learners.js";
import { workingOn } from "./path.js";
import { practiceButton, refusalFor } from "./practising.js";
import { state } from "./state.js";
import { panel } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Progress} Progress */

// As many as one teacher can sit with in a lesson.
const GROUPS_SHOWN = 3;

/** @param {Progress} progress */
export function groups(progress) {
  const cards = progress.groups.map(card);
  const more = cards.slice(GROUPS_SHOWN);
  const anyPlaced = progress.players.some(({ placed }) => placed);
  const finished = workingOn(progress.players, null);
  return panel(
    "groups",
    t("report.groups.title"),
    cards.length
      ? h("div", { class: "cards" }, cards.slice(0, GROUPS_SHOWN))
      : h("p", {}, anyPlaced ? t("report.groups.all_finished") : t("report.groups.too_early")),
    more.length > 0 &&
      h(
        "details",
        { open: state.onPaper },
        h("summary", {}, t("report.groups.more", { count: more.length })),
        h("div", { class: "cards" }, more),
      ),
    cards.length > 0 &&
      finished.length > 0 &&
      h("div", { class: "finished" }, t("report.groups.finished"), childLinks(finished.map(({ id }) => id))),
  );
}

/** @param {import("../shared/messages.js").StepGroup} group */
function card({ step, players, facts }) {
  return h(
    "article",
    { key: step, class: "group" },
    h("h3", {}, stepName(step)),
    factChips(facts),
    childLinks(players),
    refusalFor(step),
    !state.report?.archived &&
      practiceButton(
        t("report.groups.practise"),
        { step },
        t("report.labelled", { label: t("report.groups.practise"), count: stepName(step) }),
      ),
  );
}
