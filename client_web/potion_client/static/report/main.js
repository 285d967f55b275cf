// The report's page.

import { loadTeacherTexts } from "../shared/api.js";
import { ignoreDoubleClicks } from "../shared/double-click.js";
import { cauldron } from "../shared/pieces.js";
import { built, h, painter } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { advice } from "./advice.js";
import { heatMap, isSparse } from "./heat-map.js";
import { learnerScreen } from "./learner.js";
import { allLearners, anchorOf, hasResults } from "./learners.js";
import { childNext, classNext } from "./next.js";
import { chooseScope, chosenChild, drawWith, followAddress, load, state, update } from "./state.js";
import { title, topBar } from "./top-bar.js";
import { moreFigures } from "./totals.js";

const RETRY_MS = 2000;
const printing = matchMedia("print");

/** @param {import("../shared/redraw.js").Content[]} content */
const notice = (...content) => h("div", { class: "panel notice" }, ...content);

function content() {
  const { view, report, progress, failure } = state;
  if (failure) return failed(failure);
  if (!report) return notice(h("p", { role: "status" }, t("report.loading")));
  if (view === "next" && progress?.players.length) {
    const child = chosenChild();
    return child
      ? h("div", { key: "child-next", class: "screen" }, childNext(progress, report, child))
      : h("div", { key: "next", class: "screen" }, classNext(progress, report));
  }
  const learners = allLearners(report);
  const chosen = learners.find((learner) => anchorOf(learner) === location.hash);
  if (chosen) return h("div", { key: "learner", class: "screen" }, learnerScreen(report, chosen));
  if (!learners.some(hasResults)) {
    return notice(
      built("cauldron", () => cauldron(0)),
      h("h2", {}, t("report.nothing_yet")),
      h("p", {}, report.lessons.length ? t("report.nothing_here_why") : t("report.nothing_yet_why")),
    );
  }
  const parts = [advice(report), heatMap(report, !isSparse(report)), moreFigures(report)];
  return h("div", { key: "class", class: "screen" }, parts);
}

/** @param {import("../shared/api.js").ApiError} failure */
function failed({ status, code, message }) {
  const badScope = code !== "no_such_room" && (status === 400 || status === 404);
  const onclick = badScope ? () => chooseScope({ lesson: "latest" }) : load;
  return notice(
    h("p", { role: "alert" }, message),
    code !== "no_such_room" &&
      h("button", { class: "button", onclick }, badScope ? t("report.show_latest") : t("report.retry")),
  );
}

/** Keeps the keyboard's place: on the child's heading, or back on the name that led there. */
function onNavigation(/** @type {HashChangeEvent} */ { oldURL }) {
  update({});
  if (document.activeElement === document.body) {
    const cameFrom = [...document.querySelectorAll("a")].find((link) => link.href === oldURL);
    (location.hash
      ? /** @type {HTMLElement | null} */ (document.querySelector(".learner h2"))
      : cameFrom
    )?.focus();
  }
}

/** The heat map is divided to suit the window or the paper. Browsers differ in how they tell of printing. */
function followMedium() {
  addEventListener("resize", () => update({}));
  addEventListener("beforeprint", () => update({ onPaper: true }));
  addEventListener("afterprint", () => update({ onPaper: false }));
  printing.onchange = ({ matches }) => update({ onPaper: matches });
}

async function start() {
  try {
    await loadTeacherTexts(["report"]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  const paint = painter(/** @type {Element} */ (document.getElementById("page")));
  drawWith(() => {
    document.title = `${title()} · ${t("teacher.brand")}`;
    paint(topBar(), h("main", { "aria-busy": String(state.loading) }, content()));
  });
  ignoreDoubleClicks();
  addEventListener("hashchange", onNavigation);
  addEventListener("popstate", followAddress);
  followMedium();
  // A teacher who comes back from the class expects the round that was just played.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    state.starting = false;
    load();
  });
  await load();
}

start();
