// The end of the ten minutes: what the class has brewed together, and this child's part in it. Nobody is ranked.

import { el } from "../../shared/dom.js";
import { fillingOf } from "../../shared/filling.js";
import { cauldron, icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { bookButton } from "../book/button.js";
import { confetti } from "../end.js";
import { cue } from "../sound.js";
import { avatar, draw, heading, screenElement, soundSwitch } from "../widgets.js";

/** @typedef {import("../net/seat.js").Seat} Seat */

const MOST_STARS = 30;

/** @param {Seat} seat @param {() => Seat[]} seats all who share its screen
 * @param {() => void} openBook a present that the race has earned is opened here, or not today
 * @returns {import("../widgets.js").Screen} */
export function finaleScreen(seat, seats, openBook) {
  const pot = el("div", { class: "class-pot" }, cauldron(1));
  const total = el("div", { class: "together" });
  const parts = el("div", { class: "row" });
  const [book, sound] = [bookButton(seats, openBook), soundSwitch()];
  cue("fanfare");

  function update() {
    const count = seat.task?.sums ?? 0;
    const stars = Math.min(MOST_STARS, fillingOf(count).stars);
    book.update();
    sound.update();
    draw(total, count, () => [
      el("div", { class: "stars" }, ...Array.from({ length: stars }, () => icon("star"))),
      count > 0 && el("p", { class: "pill" }, icon("people"), t("child.task.cauldron", { count })),
    ]);
    const shows = seats().map(({ me, task }) => [me && playerLabel(me), me?.wears, task?.own_sums]);
    draw(parts, shows, () => seats().map(ownPart));
  }

  const top = el("header", {}, heading(t("child.finale.title")), book.element, sound.element);
  return { element: screenElement("finale", confetti(), top, pot, total, parts), update };
}

/** @param {Seat} seat */
function ownPart({ me, task }) {
  const count = task?.own_sums ?? 0;
  const words = count ? t("child.finale.part", { count }) : t("child.end.team");
  const name = el("bdi", { class: "visually-hidden" }, me && playerLabel(me));
  return me && el("p", { class: "part day" }, avatar(me), name, icon(count ? "check" : "heart"), words);
}
