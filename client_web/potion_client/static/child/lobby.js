// Between rounds: who is at my table, and what a child can do while waiting.

import { el } from "../shared/dom.js";
import { cauldron, icon, playerLabel } from "../shared/pieces.js";
import { t } from "../shared/text.js";
import { bookButton } from "./book/button.js";
import { notMeButton } from "./door/not-me.js";
import {
  avatar,
  bigButton,
  complaintText,
  draw,
  heading,
  nameTag,
  screenElement,
  shareArt,
  smallButton,
  soundSwitch,
  waitingDots,
} from "./widgets.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {(detour: import("./screens.js").Detour | null) => void} Open */

const MOST_MATES_SHOWN = 7;

/** @param {Seat} seat @param {import("./screens.js").Screens} screens
 * @returns {import("./widgets.js").Screen} */
export function lobbyScreen(seat, screens) {
  const { open, visit } = screens;
  const title = heading();
  const us = el("div", { class: "row us" });
  const mates = el("ul", { class: "mates", "aria-label": t("child.players") });
  const next = el("div", { class: "next" });
  const tools = el("div", { class: "row tools" });
  const problem = el("p", { class: "problem", role: "alert" });
  const sound = soundSwitch();
  const notMe = notMeButton(seat, visit.party, open);
  const book = bookButton(
    () => screens.present,
    () => open("book"),
  );

  function update() {
    const { view, me, you } = seat;
    if (!view || !me) return;
    const { present, mayShare } = screens;
    const alone = visit.party.seats.length === 1;
    const ours = present.flatMap((each) => each.me ?? []);
    const others = view.players.filter(({ id }) => !ours.some((own) => own.id === id));
    us.classList.toggle("with-friends", !alone);
    sound.update();
    notMe.update();
    book.update();
    draw(title, view.table, () => [t("child.lobby.title", { table: view.table })]);
    draw(
      us,
      ours.map((player) => [playerLabel(player), player.wears, player.partner, alone]),
      () => ours.map((player, index) => portrait(player, !alone && (() => visit.partFrom(present[index])))),
    );
    draw(
      mates,
      others.map((player) => [
        playerLabel(player),
        player.picture,
        player.wears,
        player.partner,
        player.connected,
      ]),
      () => mateList(others),
    );
    drawNext(next, seat);
    draw(problem, seat.complaint, () => [seat.complaint && complaintText(seat.complaint)]);

    const warmsUp = seat.task?.why === "warm_up";
    draw(tools, [mayShare, alone, you?.beside, warmsUp], () => [
      warmsUp && bigButton("tasks", cauldron(0.7), t("child.task.title"), () => open(null)),
      bigButton("tutorial", "question", t("child.tutorial.title"), () => open("tutorial")),
      alone &&
        !visit.corner &&
        bigButton(
          "beside",
          you?.beside ? avatar({ picture: you.beside }) : "heart",
          t("child.lobby.beside"),
          () => open("beside"),
        ),
      mayShare && bigButton("share", shareArt(me), t("child.share"), () => screens.share()),
    ]);
  }

  const top = el("header", {}, notMe.element, title, book.element, sound.element);
  return { element: screenElement("lobby", top, us, mates, problem, next, tools), update };
}

/** The way to the next round: a button, or a wait for the teacher or the Wi-Fi.
 * @param {HTMLElement} holder @param {Seat} seat @param {boolean} [tasksFollow] by themselves, in a moment */
export function drawNext(holder, seat, tasksFollow = false) {
  const online = seat.status === "online";
  const mayStart = seat.view?.options.children_start;
  draw(holder, [online, mayStart, tasksFollow], () => {
    if (!online)
      return [el("p", { class: "pill offline", role: "status" }, icon("wifi-off"), t("child.offline"))];
    if (mayStart)
      return [bigButton("play", "play", t("child.play"), () => seat.link.send({ type: "again" }))];
    if (tasksFollow)
      return [el("div", { class: "pill" }, icon("arrow-right"), cauldron(0.7), t("child.task.title"))];
    return [el("div", { class: "pill" }, icon("hourglass"), t("child.lobby.waiting"), waitingDots())];
  });
}

/** @param {import("../shared/messages.js").TablePlayer} player @param {(() => void) | false} leave */
function portrait(player, leave) {
  const name = playerLabel(player);
  return el(
    "div",
    { class: "hero", "data-player": player.id },
    avatar(player),
    nameTag(name),
    leave && smallButton("leave", "cross", t("child.lobby.leave", { name }), leave),
  );
}

/** @param {import("../shared/messages.js").TablePlayer[]} players */
function mateList(players) {
  const shown = players.length > MOST_MATES_SHOWN ? players.slice(0, MOST_MATES_SHOWN - 1) : players;
  const more = players.length - shown.length;
  return [
    ...shown.map((player) =>
      el("li", { class: !player.connected && "away" }, avatar(player), nameTag(playerLabel(player))),
    ),
    more > 0 &&
      el("li", { class: "more", "aria-label": t("child.more_players", { count: more }) }, `+${more}`),
  ];
}
