// The class along the path.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { childLinks } from "./learners.js";
import { state } from "./state.js";
import { panel } from "./widgets.js";

/**
 * @param {import("../shared/messages.js").ChildProgress[]} players
 * @param {string | null} step null for those who find no step hard
 */
export const workingOn = (players, step) =>
  players.filter(({ placed, working_on }) => placed && working_on === step);

/** @param {import("../shared/messages.js").Progress} progress */
export function path({ players }) {
  /** @type {(name: string, children: typeof players) => import("../shared/redraw.js").Sketch} */
  const stop = (name, children) =>
    h(
      "li",
      { class: children.length > 0 && "occupied" },
      h("span", { class: "stop" }, name),
      children.length > 0 && childLinks(children.map(({ id }) => id)),
    );
  const at = (/** @type {string | null} */ step) => workingOn(players, step);
  const unplaced = players.filter(({ placed }) => !placed);
  return panel(
    "path",
    t("report.path.title"),
    h(
      "ol",
      {},
      unplaced.length > 0 && stop(t("report.path.unplaced"), unplaced),
      state.steps.map(({ id, name }) => stop(name, at(id))),
      at(null).length > 0 && stop(t("report.path.finished"), at(null)),
    ),
  );
}
