// The teacher's bar, over a game that is played on the teacher's own screen. It leads back to her page,
// and for a class that plays here it starts and pauses the game too.

import { api, loadTeacherTexts } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { gameOf, inRound } from "../shared/games.js";
import { isPaused, routineName, stageAfter } from "../shared/lesson.js";
import { follow } from "../shared/live.js";
import { icon, playerLabel } from "../shared/pieces.js";
import { t, useCatalogue } from "../shared/text.js";
import { draw } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {[icon: string, words: string, method: "POST" | "PUT", path: string, body: object]} Control */

export class WayBack {
  /** @param {import("./visit.js").Visit} visit @param {boolean} leads whether it has the controls */
  constructor(visit, leads) {
    this.visit = visit;
    this.link = el("a", { href: `/teacher#${visit.code}`, onclick: goBack });
    this.problem = el("p", { role: "alert" });
    this.request = el("div", { class: "lead request" });
    this.controls = el("div", { class: "lead" });
    this.element = el("nav", { class: "way-back" }, this.link, this.request, this.problem, this.controls);
    this.offered = false;
    /** @type {Room | null} */
    this.room = null;
    this.offer(leads).catch(() => {});
  }

  /** Such an address can be passed on to a child's tablet, which is not signed in. @param {boolean} leads */
  async offer(leads) {
    if (!(await fetch("/api/rooms", { cache: "no-store" })).ok) return;
    await loadTeacherTexts(["child"]);
    this.offered = true;
    this.update();
    const heard = (/** @type {string} */ frame) => {
      this.room = JSON.parse(frame);
      this.update();
    };
    if (!leads) return;
    follow(this.visit.code, "live", heard, () => {});
    // As on the teacher's page.
    addEventListener("keydown", ({ key, target, repeat }) => {
      const isFree = !(target instanceof HTMLButtonElement || target instanceof HTMLInputElement);
      const deal = this.controls.querySelector('[data-does="deal"]');
      if (key === " " && isFree && !repeat && deal instanceof HTMLElement) deal.click();
    });
  }

  update() {
    useCatalogue();
    const words = t("child.back_to_teacher");
    draw(this.link, words, () => [icon("arrow-left"), words]);
    const controls = this.room ? controlsOf(this.room, this.visit.party) : [];
    draw(this.controls, controls, () => controls.map((control) => this.button(control)));
    const [request] = this.room?.requests ?? [];
    const asker = this.room?.players.find(({ id }) => id === request?.player);
    draw(this.request, [request], () =>
      asker ? this.question(request.id, playerLabel({ ...asker, partner: null })) : [],
    );
    if (!this.element.isConnected) document.body.prepend(this.element);
  }

  /** From any tablet, since the teacher's page is not there to ask. @param {number} id @param {string} name */
  question(id, name) {
    return [
      el("p", {}, t("teacher.request.waiting", { name })),
      this.button(["check", t("teacher.request.approve"), "POST", `/requests/${id}`, { approve: true }]),
      this.button(["cross", t("teacher.request.deny"), "POST", `/requests/${id}`, { approve: false }]),
    ];
  }

  /** @param {Control} control */
  button([art, words, method, path, body]) {
    const onclick = (/** @type {MouseEvent} */ { detail }) => {
      // A double click's second half would land on the button that has taken this one's place.
      if (detail > 1) return;
      useCatalogue();
      this.problem.replaceChildren();
      api(method, `/api/rooms/${this.visit.code}${path}`, body).catch(({ message }) =>
        this.problem.replaceChildren(message),
      );
    };
    return el("button", { type: "button", "data-does": art, onclick }, icon(art), words);
  }
}

/** @param {Room} room @param {import("./party.js").Party} party @returns {Control[]} */
function controlsOf(room, { present }) {
  const { tables, routine } = room;
  /** @type {(art: string, words: string, order: string) => Control} */
  const command = (art, words, order) => [art, words, "POST", "/commands", { do: order }];
  if (present.length === 0) return [];

  const open = tables.filter(({ view }) => inRound(view));
  if (isPaused(room)) {
    // What cannot be undone takes a pause first, since children can reach the bar.
    const stage = routine && stageAfter(routine.stage);
    /** @type {Control[]} */
    const skip = stage ? [["pass", t("teacher.routine.skip"), "PUT", "/routine", { stage }]] : [];
    const stop = !routine && open.length ? [command("stop", t("teacher.end.do"), "end")] : [];
    return [...skip, ...stop, command("play", t("teacher.resume"), "resume")];
  }
  if (routine?.stage === "finale")
    return [["check", t("teacher.routine.finish"), "PUT", "/routine", { stage: null }]];
  if (routine || open.length) {
    const byHand = open.some(({ view, deal_every_ms }) => gameOf(view).hasDealer && deal_every_ms === null);
    return [
      ...(byHand ? [command("deal", t("teacher.deal"), "deal")] : []),
      command("pause", t("teacher.pause"), "pause"),
    ];
  }
  return [
    ["hourglass", routineName(room), "PUT", "/routine", { stage: "warm_up" }],
    command("play", t("teacher.start"), "start"),
  ];
}

/** A demo has a room of its own, so only the history knows which class was open. @param {Event} event */
function goBack(event) {
  if (history.length < 2 || !document.referrer.startsWith(`${location.origin}/teacher`)) return;
  event.preventDefault();
  history.back();
}
