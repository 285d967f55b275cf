// The first screen for a tablet with no camera: six digits, copied from the board.

import { el } from "../../shared/dom.js";
import { cauldron, icon } from "../../shared/pieces.js";
import { deviceStore, ticketsKey } from "../../shared/store.js";
import { t } from "../../shared/text.js";
import { knock } from "../net/door.js";
import { cue } from "../sound.js";
import { avatar, heading, pop, screenElement, wiggle } from "../widgets.js";

const CODE_LENGTH = 6;

/** @returns {import("../widgets.js").Screen} */
export function keypadScreen() {
  let code = "";
  let refused = false;
  const boxes = Array.from({ length: CODE_LENGTH }, () => el("span"));
  const typed = el("div", { class: "typed", role: "status", "aria-label": t("child.keypad.code") }, ...boxes);
  const problem = el("p", { class: "problem", role: "alert" });

  /** @param {string} digits */
  function show(digits) {
    code = digits;
    refused = false;
    typed.classList.remove("refused");
    problem.replaceChildren();
    boxes.forEach((box, index) => {
      box.textContent = code[index] ?? "";
      box.classList.toggle("next", index === code.length);
    });
  }

  /** @param {string} digit */
  async function type(digit) {
    if (code.length === CODE_LENGTH && !refused) return;
    show(refused ? digit : code + digit);
    pop(boxes[code.length - 1]);
    cue("choose");
    if (code.length < CODE_LENGTH) return;
    const tried = code;
    const answer = deviceStore.get(ticketsKey(tried)) ? null : await knock(tried);
    if (code !== tried) return;
    if (typeof answer !== "string") return location.assign(`/join/${tried}`);
    // The digits stay, to be compared with the board.
    refused = true;
    typed.classList.add("refused");
    problem.replaceChildren(
      icon(answer === "no_such_room" ? "cross" : "wifi-off"),
      t(`child.notice.${answer}`),
    );
    wiggle(typed);
    cue("wrong");
  }

  const erase = () => show(code.slice(0, -1));
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) type(event.key);
    else if (event.key === "Backspace") erase();
  }
  addEventListener("keydown", onKey);

  /** @param {string} digit */
  const key = (digit) => el("button", { type: "button", onclick: () => type(digit) }, digit);
  const keys = el(
    "div",
    { class: "keys" },
    ...[..."123456789"].map(key),
    returnKey(),
    key("0"),
    el(
      "button",
      { type: "button", class: "erase", "aria-label": t("child.keypad.erase"), onclick: erase },
      icon("backspace"),
    ),
  );
  show("");
  const top = el(
    "div",
    { class: "keypad-top" },
    cauldron(0.8),
    heading(t("child.keypad.title")),
    typed,
    problem,
  );
  return { element: screenElement("keypad", top, keys), close: () => removeEventListener("keydown", onKey) };
}

/** The child's own animal leads back to the last room, with no typing. */
function returnKey() {
  const last = deviceStore.get("last-room");
  if (!last?.picture || !/^\d+$/.test(last.code)) return el("span");
  const onclick = () => location.assign(`/join/${last.code}`);
  const label = t("child.keypad.return");
  return el(
    "button",
    { type: "button", "data-action": "return", "aria-label": label, onclick },
    avatar(last),
  );
}
