// Children and pairs as rows of one list.

import { picture } from "../shared/pieces.js";
import { built, h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { state } from "./state.js";

/** @typedef {import("../shared/messages.js").SharedSeat} Learner */
/** @typedef {import("../shared/messages.js").Report} Report */

export const hasResults = (/** @type {Learner} */ learner) => learner.lessons.length > 0;

export const hasRaced = (/** @type {Learner} */ learner) => learner.attempts + learner.after_glow > 0;

export const nameOf = (/** @type {{name: string, picture: string}} */ { name, picture }) =>
  name || t(`picture.${picture}`);

export const anchorOf = (/** @type {Learner} */ learner) => `#child-${learner.ids.join("-")}`;

/**
 * By name.
 * @param {Report} report
 * @returns {Learner[]}
 */
export function allLearners(report) {
  const children = report.players.map((child) => ({ ...child, ids: [child.id], pictures: [child.picture] }));
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return [...children, ...report.pairs.filter(hasResults)].sort((a, b) => compare(a.name, b.name));
}

export const pairsWith = (/** @type {Report} */ report, /** @type {Learner} */ { ids }) =>
  report.pairs.filter((pair) => ids.length === 1 && hasResults(pair) && pair.ids.includes(ids[0]));

/** A child who only played in a pair would look absent in a row of their own. */
export const listedLearners = (/** @type {Report} */ report) =>
  allLearners(report).filter((learner) => hasResults(learner) || !pairsWith(report, learner).length);

export const faces = (/** @type {Learner} */ { pictures }) =>
  pictures.map((name) =>
    h(
      "span",
      { class: "face" },
      built(name, () => picture(name)),
    ),
  );

/** A pair's are apart, so that a long first name does not hide the second. */
function namesOf(/** @type {Learner} */ { ids, name }) {
  const children = state.report?.players.filter(({ id }) => ids.includes(id)) ?? [];
  return children.length === ids.length ? children.map((child) => child.name) : [name];
}

export const learnerLink = (/** @type {Learner} */ learner) =>
  h(
    "a",
    { class: "who", href: anchorOf(learner), title: learner.name },
    faces(learner),
    h(
      "span",
      { class: "names" },
      namesOf(learner).map((name) => h("bdi", { class: "name" }, name)),
    ),
  );

/** These children, by name. */
export function childLinks(/** @type {number[]} */ children) {
  const learners = state.report ? allLearners(state.report) : [];
  const theirs = learners.filter(({ ids }) => ids.length === 1 && children.includes(ids[0]));
  return h(
    "ul",
    { class: "children" },
    theirs.map((learner) => h("li", { key: learner.ids[0] }, learnerLink(learner))),
  );
}
