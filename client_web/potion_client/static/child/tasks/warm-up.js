// The warm-up: a child's own tasks, between their own shelf and the class's cauldron.

import { el } from "../../shared/dom.js";
import { icon, miniPotion, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { bookButton } from "../book/button.js";
import { cue } from "../sound.js";
import { waitBubble } from "../table/bubbles.js";
import { HINT_MS } from "../table/prompts.js";
import { say } from "../table/state.js";
import {
  avatar,
  complaintText,
  draw,
  heading,
  pop,
  setAttribute,
  shareArt,
  smallButton,
} from "../widgets.js";
import { TaskTable } from "./task.js";

/** @typedef {import("../net/seat.js").Seat} Seat */
/**
 * @typedef {object} Surroundings
 * @property {import("./task.js").Purpose["teaches"]} teaches
 * @property {(() => void) | null} openLobby null in the corner, where there is no game to wait for
 * @property {() => void} openBook
 * @property {import("../widgets.js").Part} notMe
 * @property {() => (() => void) | null} share what makes room for a friend, while there is any
 * @property {{place: number, handOn: () => unknown}} [sharing] for children who take turns at too small a screen
 */

const CELEBRATE_MS = 1500;
const MOST_ON_SHELF = 8;

export class WarmUp extends TaskTable {
  /** @param {Seat} seat @param {() => void} redraw @param {Surroundings} surroundings */
  constructor(seat, redraw, { teaches, openLobby, openBook, notMe, share, sharing }) {
    const title = heading(t("child.task.title"));
    const own = el("div", { class: "own", role: "img" });
    const start = smallButton("play", "play", t("child.play"), () => seat.link.send({ type: "again" }));
    const home = openLobby && smallButton("lobby", "home", t("child.end.lobby"), openLobby);
    const book = bookButton(() => [seat], openBook);
    const friend = el("button", {
      type: "button",
      class: "small-button",
      "data-action": "share",
      "aria-label": t("child.share"),
      hidden: true,
      onclick: () => share()?.(),
    });
    const controls = el("div", { class: "controls" }, friend, start, notMe.element, book.element, home);
    const frame = { title, shelf: own, progress: controls };
    const celebrated = sharing?.handOn;
    super(seat, redraw, { why: "warm_up", celebrateMs: CELEBRATE_MS, frame, teaches, celebrated });
    title.classList.add("visually-hidden");
    start.classList.add("go");
    start.hidden = true;
    this.share = share;
    this.parts = { own, friend, start, notMe, book, total: el("p", { class: "total", role: "img" }) };
    this.table.renderer.stage.pot.append(this.parts.total);
    if (sharing && seat.me) {
      this.element.dataset.sharer = String(sharing.place);
      announce(t("child.turn.of", { name: playerLabel(seat.me) }));
      cue("turn");
    }
  }

  /** The shelf is the seat's, since this screen is built anew after a race, a lesson or a friend's turn.
   * @type {TaskTable["celebrate"]} */
  celebrate(answer) {
    this.seat.shelf = [...this.seat.shelf.slice(-MOST_ON_SHELF), this.desk.staged.potions[0]];
    super.celebrate(answer);
  }

  update() {
    super.update();
    const { own, friend, start, notMe, book, total } = this.parts;
    const { me, task, view, status, complaint, shelf } = this.seat;
    // In the ten minutes only the teacher starts a round, which a tablet learns by asking.
    if (complaint && !start.hidden) say(this.table.state, waitBubble(complaintText(complaint)), HINT_MS);
    notMe.update();
    book.update();
    start.hidden = !view?.options.children_start || Boolean(task?.paused || complaint) || status !== "online";
    if (!me || !task) return;
    // It is for sitting down together. Later it would be a way out of sums, so it is in the lobby alone.
    friend.hidden = task.done > 0 || !this.share();
    draw(friend, me.picture, () => [shareArt(me)]);
    const flying = this.table.state.inFlight.length;
    const shelved = shelf.slice(0, shelf.length - flying).slice(-MOST_ON_SHELF);
    setAttribute(own, "aria-label", `${playerLabel(me)}: ${t("child.task.done", { count: task.done })}`);
    draw(own, [me.picture, me.wears, me.partner, task.done, shelved], () => [
      avatar(me),
      el("b", {}, icon("check"), task.done),
      el("span", { class: "shelf" }, ...shelved.reverse().map(miniPotion)),
    ]);
    setAttribute(total, "aria-label", t("child.task.cauldron", { count: task.sums }));
    draw(total, task.sums, () => {
      pop(total);
      return [icon("people"), String(task.sums)];
    });
  }
}
