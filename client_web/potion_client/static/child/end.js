// After a round. Every child is told something true to be proud of, and nobody is shown as last.

import { el } from "../shared/dom.js";
import { equationText } from "../shared/equation.js";
import { icon, miniPotion, playerLabel } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { bookButton } from "./book/button.js";
import { drawNext } from "./lobby.js";
import { cue } from "./sound.js";
import { avatar, draw, heading, naming, screenElement, smallButton } from "./widgets.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("../shared/messages.js").TablePlayer} Player */

const MOST_SUMS = 6;
const FIRST_SHELF = 10;
const MOST_EFFORTS = 10;
const MOST_WINNERS = 4;
const CONFETTI = 18;
// A finger still tapping at the cards must not start the next round for the whole table.
const SETTLE_MS = 1000;

/** Nobody has, while scores are hidden. @param {Player} player @param {Seat} seat */
const hasWon = ({ rank, score }, { view }) => rank === 1 && score > 0 && !view?.options.hide_scores;

/** @param {Seat} seat @param {import("./screens.js").Screens} screens
 * @returns {import("./widgets.js").Screen} */
export function endScreen(seat, screens) {
  const { open, visit } = screens;
  const title = heading(t(`child.end.because.${seat.view?.ended ?? "teacher"}`));
  const results = el("div", { class: "results" });
  const together = el("div", { class: "row together" });
  const next = el("fieldset", { class: "next", disabled: true, role: "presentation" });
  setTimeout(() => (next.disabled = false), SETTLE_MS);
  const book = bookButton(
    () => screens.present,
    () => open("book"),
  );
  cue("fanfare");

  function update() {
    if (!seat.view) return;
    const { players, potions, potions_total, potions_left, options } = seat.view;
    const brewed = potions_total - potions_left - potions.length;
    const winners = players.filter((player) => hasWon(player, seat)).slice(0, MOST_WINNERS);
    // Friends who rest for a race still see what they won.
    const resting = screens.seats.includes(visit.party.seats[0]) ? visit.party.resting : [];
    const seats = [...screens.present, ...resting.filter((each) => each.view?.round === seat.view?.round)];
    results.classList.toggle("several", seats.length > 1);
    draw(
      results,
      seats.map(({ me, you }) => [me, you, options.hide_scores]),
      () => seats.map((each) => result(each, brewed)),
    );
    draw(together, [brewed, winners], () => [
      winners.length > 0 && winnersPill(winners),
      brewed > 0 && el("p", { class: "pill" }, icon("people"), t("child.end.together", { count: brewed })),
    ]);
    book.update();
    drawNext(next, seat, seat.task?.why === "warm_up");
  }

  const top = el(
    "header",
    {},
    smallButton("lobby", "home", t("child.end.lobby"), () => open("lobby")),
    title,
    book.element,
    smallButton("tutorial", "question", t("child.tutorial.title"), () => open("tutorial")),
  );
  return { element: screenElement("end", confetti(), top, results, together, next), update };
}

/** Those who tie share it, and go by their pictures. @param {Player[]} winners */
function winnersPill(winners) {
  const named = winners.flatMap((winner) => {
    const name = playerLabel(winner);
    const words = naming(t("child.end.winner", { name }), name);
    return [avatar(winner), el("span", { class: winners.length > 1 && "visually-hidden" }, ...words)];
  });
  return el("p", { class: "pill" }, icon("trophy"), ...named);
}

export const confetti = () =>
  el("div", { class: "confetti" }, ...Array.from({ length: CONFETTI }, (_, index) => flake(index)));

/** @param {number} index */
function flake(index) {
  const element = el("span");
  element.style.setProperty("left", `${((index + 0.5) * 100) / CONFETTI}%`);
  element.style.setProperty("animation-delay", `${((index * 7) % CONFETTI) * 70}ms`);
  return element;
}

/** The best true thing to say. @param {Player} me @param {Seat} seat @param {number} brewedByTable */
function praise(me, seat, brewedByTable) {
  const { you } = seat;
  if (hasWon(me, seat)) return ["trophy", t("child.end.won")];
  if (me.won.length) return ["star", t("child.end.brewed", { count: me.won.length })];
  if (you?.late) return ["check", t("child.end.found", { count: you.late })];
  if (you?.tries) return ["heart", t("child.end.tried", { count: you.tries })];
  return ["people", t(brewedByTable ? "child.end.team" : "child.end.thanks")];
}

/** @param {Seat} seat @param {number} brewedByTable */
function result(seat, brewedByTable) {
  const { me, you } = seat;
  if (!me) return null;
  const [medal, words] = praise(me, seat, brewedByTable);
  const found = you?.found ?? [];
  const efforts = Math.min(MOST_EFFORTS, you?.late || you?.tries || 0);
  const points = t("common.points", { count: me.score });
  const right = t("child.end.right", { count: found.length });
  return el(
    "section",
    { class: "result day", "data-player": me.id, "aria-label": playerLabel(me) },
    el("div", { class: "hero" }, avatar(me), el("span", { class: "medal" }, icon(medal))),
    el(
      "div",
      { class: "deeds" },
      el("h2", {}, words),
      el(
        "div",
        { class: "row" },
        me.score > 0 && el("p", { class: "tally points" }, icon("star"), points),
        found.length > 0 && el("p", { class: "tally right" }, icon("check"), right),
      ),
      // A child with no potion still has something to count.
      me.won.length === 0 &&
        efforts > 0 &&
        el("div", { class: "efforts" }, ...Array.from({ length: efforts }, () => icon(medal))),
      me.won.length > 0 && shelf(me.won),
      found.length > 0 && el("ul", { class: "sums" }, ...sums(found).map((sum) => el("li", {}, sum))),
    ),
  );
}

/** The more potions, the smaller, so that the shelves take about the same room. @param {Player["won"]} won */
function shelf(won) {
  const element = el("div", { class: "shelf" }, ...won.map(miniPotion));
  const rows = Math.ceil(Math.sqrt(won.length / FIRST_SHELF));
  element.style.setProperty("--rows", String(rows));
  element.style.setProperty("--across", String(Math.ceil(won.length / rows)));
  return element;
}

/** Late ones first: they have no potion to show for them. @param {import("../shared/messages.js").You["found"]} found */
function sums(found) {
  const ordered = [...found].sort((a, b) => Number(b.late) - Number(a.late));
  return [...new Set(ordered.map(({ equation }) => equationText(equation)))].slice(0, MOST_SUMS);
}
