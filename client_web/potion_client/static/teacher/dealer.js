// The dealer's controls, for every table or for the one that is shown large.

import { gameOf, inRound } from "../shared/games.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { canDeal, deal, enlargedTable, inScope } from "./dealing.js";
import { confirmFirst } from "./dialogs.js";
import { codeButton } from "./join.js";
import { openMore } from "./more.js";
import { SPEEDS_MS } from "./options.js";
import { changeBrisk, changePace, changeTablePace, paceOf } from "./pace.js";
import { spaceBarHint } from "./pausing.js";
import { command } from "./room.js";
import { seatButtons } from "./seat.js";
import { button, iconButton, row, seconds, toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

let lastSpeedMs = 4000;

/** @param {number} [table] */
export const confirmEnd = (table) =>
  confirmFirst(
    {
      title: table ? t("teacher.end.ask_table", { table }) : t("teacher.end.ask"),
      text: t("teacher.end.text"),
      action: t("teacher.end.do"),
    },
    () => command("end", table),
  );

/** @param {Room} room */
export function dealerBar(room) {
  const one = enlargedTable(room)?.table;
  const views = inScope(room).map((table) => table.view);
  const running = views.some((view) => view.phase === "playing");
  const open = views.some(inRound);
  const dealt = views.some((view) => inRound(view) && gameOf(view).hasDealer);
  const forAll = room.tables.length > 1 && !one;
  const dealLabel = one
    ? t("teacher.table.deal", { table: one })
    : t(forAll ? "teacher.deal_all" : "teacher.deal");
  const pauseLabel = one
    ? t(running ? "teacher.table.pause" : "teacher.table.resume", { table: one })
    : t(running ? "teacher.pause" : "teacher.resume");
  const endLabel = one ? t("teacher.table.end", { table: one }) : t("teacher.end.button");
  const againLabel = one ? t("teacher.table.start", { table: one }) : t("teacher.again");
  return h(
    "div",
    { class: "panel dealer", role: "group", "aria-label": t("teacher.dealer") },
    dealt &&
      button([dealLabel, spaceBarHint()], () => deal(room), {
        icon: "deal",
        kind: "primary big deal",
        repeats: true,
        off: !inScope(room).some(canDeal),
        "aria-keyshortcuts": "Space",
      }),
    dealt && timer(room),
    row(
      open &&
        button(pauseLabel, () => command(running ? "pause" : "resume", one), {
          icon: running ? "pause" : "play",
          kind: running ? "pause" : "pause primary",
        }),
      open && button(endLabel, () => confirmEnd(one), { icon: "stop" }),
      !open && button(againLabel, () => command("start", one), { icon: "again", kind: "primary" }),
    ),
    h(
      "div",
      { class: "row aside" },
      seatButtons(room),
      codeButton(room),
      iconButton("gear", t("teacher.more.open"), openMore),
    ),
  );
}

/** @param {Room} room */
function timer(room) {
  const one = enlargedTable(room);
  const usual = paceOf(room);
  const paces = inScope(room)
    .filter(({ view }) => inRound(view) && gameOf(view).hasDealer)
    .map((table) => paceOf(room, table));
  // A box is ticked while it holds for any table, so that unticking it can always reach them all.
  const running = paces.filter((pace) => pace.deal_every_ms !== null);
  const speeds = running.map((pace) => pace.deal_every_ms);
  const everyMs = speeds.find((ms) => ms === usual.deal_every_ms) ?? speeds[0] ?? null;
  const shownMs = (lastSpeedMs = everyMs ?? lastSpeedMs);
  const brisks = (running.length ? running : paces).map((pace) => pace.brisk);
  const set = (/** @type {number | null} */ deal_every_ms = null) => {
    // One brisk table must not make the whole class brisk.
    const pace = { deal_every_ms, brisk: brisks.includes(usual.brisk) ? usual.brisk : !usual.brisk };
    return one ? changeTablePace(one, pace, usual) : changePace(room, pace);
  };
  const setBrisk = (/** @type {boolean} */ brisk) =>
    one ? changeTablePace(one, { deal_every_ms: everyMs, brisk }, usual) : changeBrisk(room, brisk);
  const slower = SPEEDS_MS.find((ms) => ms > shownMs);
  const faster = SPEEDS_MS.filter((ms) => ms < shownMs).pop();
  return h(
    "div",
    { class: everyMs === null ? "timer stopped" : "timer" },
    h(
      "div",
      { class: "ticks" },
      toggle(t("teacher.timer"), everyMs !== null, (on) => set(on ? shownMs : null)),
      h(
        "div",
        { title: t("teacher.speed.brisk_explained") },
        toggle(t("teacher.speed.brisk"), brisks.includes(true), setBrisk, { disabled: everyMs === null }),
      ),
    ),
    button(t("teacher.speed.slower"), () => set(slower), { off: !slower || everyMs === null, repeats: true }),
    h("output", { "aria-label": t("teacher.speed.label") }, seconds(shownMs)),
    button(t("teacher.speed.faster"), () => set(faster), { off: !faster || everyMs === null, repeats: true }),
  );
}
