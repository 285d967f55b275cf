// The space bar deals, unless it is needed for typing or by someone who is working the page by keyboard.

import { inRound } from "../shared/games.js";
import { deal } from "./dealing.js";
import { state } from "./state.js";

const TYPING = "textarea, select, input:not([type=checkbox]):not([type=radio])";
const PRESSABLE = "button, input, summary, [role=button]";

/** @param {Window} target the page, or the frame with the teacher's own seat */
export function dealOnSpace(target) {
  // A button keeps the focus after a click. The space bar presses it again only if the keyboard led there.
  let tabbing = true;
  let taken = false;
  target.addEventListener("pointerdown", () => (tabbing = false), true);

  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab" || event.key.startsWith("Arrow")) tabbing = true;
    if (event.key !== " ") return;
    const { room, dialogs } = state;
    const focused = /** @type {Element} */ (event.target);
    const needed = focused.matches(TYPING) || (tabbing && focused.matches(PRESSABLE));
    const modified = event.ctrlKey || event.altKey || event.metaKey;
    taken =
      !needed && !modified && !dialogs.length && Boolean(room?.tables.some(({ view }) => inRound(view)));
    if (!taken) return;
    event.preventDefault();
    event.stopPropagation();
    if (room && !event.repeat) deal(room);
  };
  target.addEventListener("keydown", onKeyDown, true);
  // Firefox presses a button as the key comes up, whatever became of its going down.
  target.addEventListener("keyup", (event) => taken && event.key === " " && event.preventDefault(), true);
}
