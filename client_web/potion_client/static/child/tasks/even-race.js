// A table in an even race. While the child corks a potion that they have won, it plays on small, beside the task.

import { el } from "../../shared/dom.js";
import { inRound } from "../../shared/games.js";
import { icon } from "../../shared/pieces.js";
import { cork, prizeBottle } from "../../shared/potion-art.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { SLIP_MS } from "../slips.js";
import { cue } from "../sound.js";
import { choose } from "../table/state.js";
import { TableScreen } from "../table/table.js";
import { speak } from "../voice.js";
import { draw, heading, setAttribute, setClasses } from "../widgets.js";
import { TaskTable } from "./task.js";

// The cork's own time is running, so the brew and each right answer get only a short look.
const BREW_MS = 1100;
const CELEBRATE_MS = 1000;

export class EvenRace extends TableScreen {
  /** @param {ConstructorParameters<typeof TableScreen>} table */
  constructor(...table) {
    super(...table);
    /** Safari 15.0 has no `inert`. */
    this.race = el("fieldset", { class: "race-box", role: "presentation" }, this.element);
    this.prize = el("div", { class: "prize" });
    this.corks = el("div", { class: "corks", role: "img" });
    this.box = el("div", { class: "cork-box" });
    this.element = el("div", { class: "even-race" }, this.race, this.prize, this.box);
    /** @type {TaskTable | null} */
    this.corking = null;
    /** After a reload there is no brew to wait for. */
    this.owedNoneMs = -Infinity;
  }

  get owes() {
    return Boolean(this.seat.me?.corks && this.seat.view && inRound(this.seat.view));
  }

  /** @type {TableScreen["tap"]} */
  tap(target, tapMs) {
    if (!this.owes && !this.corking) super.tap(target, tapMs);
  }

  /** @type {TableScreen["judged"]} */
  judged(seat, verdict, move) {
    if (move.type === "answer") this.corking?.judged(seat, verdict, move);
    else super.judged(seat, verdict, move);
  }

  update() {
    const [{ owes, seat }, nowMs] = [this, performance.now()];
    if (owes) choose(this.state, []);
    else this.owedNoneMs = nowMs;
    super.update();
    const isDue = owes && seat.task?.why === "cork" && nowMs >= this.owedNoneMs + BREW_MS;
    if (isDue && !this.corking) this.beginCorking();
    else if (!owes && this.corking && !this.corking.busy) this.endCorking();
    if (this.corking) this.drawCorking(this.corking);
  }

  beginCorking() {
    const title = heading(t("child.cork.title"));
    this.corking = new TaskTable(this.seat, this.redraw, {
      why: "cork",
      celebrateMs: CELEBRATE_MS,
      frame: { title, shelf: this.corks },
    });
    this.box.append(this.corking.element);
    this.turnTo(this.box);
    announce(t("child.cork.title"));
    speak(t("child.cork.title"));
    cue("late");
  }

  endCorking() {
    const hadFocus = this.box.contains(document.activeElement);
    this.corking?.close();
    this.corking = null;
    this.ignoreTapsFor(SLIP_MS);
    this.turnTo(this.race, hadFocus);
    announce(t("child.resumed"));
    cue("turn");
  }

  /** @param {HTMLElement} part @param {boolean} [takesFocus] */
  turnTo(part, takesFocus = this.element.contains(document.activeElement)) {
    const corking = part === this.box;
    setClasses(this.element, { corking });
    this.race.disabled = corking;
    setAttribute(this.race, "aria-hidden", corking || null);
    if (takesFocus) part.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {TaskTable} corking */
  drawCorking(corking) {
    corking.update();
    const { finished, celebrating, desk } = corking;
    const left = Math.max(0, (desk.task?.corks ?? 0) - Number(celebrating));
    setAttribute(this.corks, "aria-label", t("child.cork.left", { count: left }));
    draw(this.corks, [finished, left], () => [
      ...Array.from({ length: finished }, () => el("span", { class: "done" }, icon("check"))),
      ...Array.from({ length: left }, () => el("span", {}, cork())),
    ]);
    const [won] = this.seat.me?.won.slice(-1) ?? [];
    draw(this.prize, [won], () => [
      el("div", { class: "won" }, el("span", { class: "sparks" }), cork(), prizeBottle(won ?? {})),
    ]);
    setClasses(this.prize, { corked: celebrating });
  }

  close() {
    this.corking?.close();
    super.close();
    this.element.remove();
  }
}
