// For a child who tapped the wrong animal: their animal with a question mark, which asks "Is this you?".

import { el } from "../../shared/dom.js";
import { icon } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { avatar, draw, smallButton } from "../widgets.js";

/** @typedef {import("../net/seat.js").Seat} Seat */

/** @param {Seat} seat @param {import("../party.js").Party} party
 * @param {boolean} atTable there, only between picking the animal and the first move */
export const mayGiveBack = ({ status, justPicked }, party, atTable) =>
  status === "online" && !party.lent && party.seats.length === 1 && (justPicked || !atTable);

/** @param {Seat} seat @param {import("../party.js").Party} party @param {import("../lobby.js").Open} open
 * @returns {import("../widgets.js").Part} */
export function notMeButton(seat, party, open, atTable = false) {
  const element = smallButton("not-me", "question", t("child.not_me"), () => open("not-me"));
  function update() {
    const { picture = "" } = seat.ticket;
    element.classList.toggle("gone", !mayGiveBack(seat, party, atTable));
    draw(element, picture, () => [
      picture && avatar({ picture }),
      el("span", { class: "mark" }, icon("question")),
    ]);
  }
  return { element, update };
}
