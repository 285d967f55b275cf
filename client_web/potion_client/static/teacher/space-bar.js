// The space bar deals in a round, and otherwise pauses the class. It is left alone where it is needed for typing, or
// by someone who is working the page by keyboard.

import { deal } from "./dealing.js";
import { offersPause, togglePause } from "./pausing.js";
import { isPlaying, state } from "./state.js";

const TYPING = "textarea, select, input:not([type=checkbox]):not([type=radio])";
const PRESSABLE = "button, input, summary, [role=button]";

// A teacher who deals in rhythm presses once or twice more after the round has ended.
const STILL_DEALING_MS = 5000;

let dealtAt = -Infinity;

/** @param {import("../shared/messages.js").TeacherView} room */
function press(room) {
  if (isPlaying(room) && !room.routine) {
    dealtAt = performance.now();
    deal(room);
  } else if (room.routine || performance.now() - dealtAt > STILL_DEALING_MS) togglePause(room);
}

/** @param {Window} target the page, or the frame with the teacher's own seat */
export function useSpaceBar(target) {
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
      !needed && !modified && !dialogs.length && Boolean(room && (isPlaying(room) || offersPause(room)));
    if (!taken) return;
    event.preventDefault();
    event.stopPropagation();
    if (room && !event.repeat) press(room);
  };
  target.addEventListener("keydown", onKeyDown, true);
  // Firefox presses a button as the key comes up, whatever became of its going down.
  target.addEventListener("keyup", (event) => taken && event.key === " " && event.preventDefault(), true);
}
