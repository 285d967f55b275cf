// Modal dialogs, and the line that says what went wrong or right.

import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { redraw, state, update } from "./state.js";
import { button, iconButton, row } from "./widgets.js";

const FOCUSABLE = "a[href], button, input:not(:disabled), select:not(:disabled), textarea, summary";

let opened = 0;
/** @type {Element | null} */
let returnTo = null;

/**
 * @param {import("./state.js").DialogView} view asked at each redraw; null closes it, as when its child is erased
 * @param {() => void} [onClose]
 */
export function openDialog(view, onClose) {
  const dialog = { id: ++opened, view, opener: document.activeElement, onClose };
  update({ dialogs: [...state.dialogs, dialog], message: null });
  return () => close(dialog);
}

/** @param {import("./state.js").Dialog} dialog */
function close(dialog) {
  if (!state.dialogs.includes(dialog)) return;
  dialog.onClose?.();
  returnTo = dialog.opener;
  update({
    dialogs: state.dialogs.filter((other) => other !== dialog),
    message: state.message?.failed ? null : state.message,
  });
}

/**
 * Asks before something that cannot be undone. If that fails, the question stays, with the reason.
 * @param {{title: string, text: string, action: string}} words
 * @param {() => Promise<boolean>} act
 */
export function confirmFirst({ title, text, action }, act) {
  const agree = async () => (await act()) && dismiss();
  const dismiss = openDialog(() => ({
    title,
    body: [
      h("p", {}, text),
      row(button(action, agree, { kind: "danger" }), button(t("teacher.cancel"), dismiss)),
    ],
  }));
}

/**
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {import("../shared/messages.js").ServerInfo} server
 */
export function dialogs(room, server) {
  return state.dialogs.map((dialog, index, all) => {
    const content = dialog.view(room, server);
    if (!content) {
      close(dialog);
      return null;
    }
    const onTop = index === all.length - 1;
    const titleId = `dialog-${dialog.id}`;
    return h(
      "div",
      { key: dialog.id, class: "backdrop", hidden: !onTop },
      h(
        "div",
        {
          class: content.wide ? "dialog wide" : "dialog",
          role: "dialog",
          "aria-modal": "true",
          "aria-labelledby": titleId,
          tabindex: -1,
        },
        h(
          "div",
          { class: "dialog-head" },
          h("h2", { id: titleId }, content.title),
          iconButton("cross", t("teacher.close"), () => close(dialog)),
        ),
        h("div", { class: "dialog-body stack" }, content.body),
        onTop && messageLine(),
      ),
    );
  });
}

export function messageLine() {
  const { message } = state;
  const dismiss = () => update({ message: null });
  const accept = () => {
    dismiss();
    message?.offer?.act();
  };
  return h(
    "div",
    { class: "message-line", "aria-live": "polite" },
    message &&
      h(
        "div",
        { class: message.failed ? "message failed" : "message", role: message.failed && "alert" },
        glyph(message.failed ? "warning" : (message.icon ?? "check")),
        h("p", {}, message.text),
        message.offer && button(message.offer.label, accept, { icon: message.offer.icon }),
        iconButton("cross", t("teacher.dismiss"), dismiss),
      ),
  );
}

/** @returns {HTMLElement | null} */
const topDialog = () => document.querySelector(".backdrop:not([hidden]) .dialog");

/**
 * After a redraw: keeps the focus in the open dialog, gives it back to what opened a closed one, and finds it a
 * place when its element has gone.
 * @param {Element | null} before what had the focus before the redraw
 */
export function settleFocus(before) {
  const opener = returnTo;
  returnTo = null;
  const dialog = topDialog();
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
  if (dialog) {
    if (dialog.contains(document.activeElement)) return;
    /** @type {HTMLElement} */ (dialog.querySelector("[data-first-focus]") ?? dialog).focus();
    // A menu keeps what was picked while it has the focus. If that only led to a question, it now goes back.
    redraw();
  } else if (before && !before.isConnected && document.activeElement === document.body) {
    // Never a Start button: a teacher who is still pressing the space bar would begin a round by accident.
    const home = document.querySelector(".deal") ?? document.querySelector("main");
    if (home instanceof HTMLElement) home.focus({ preventScroll: true });
  }
}

/** Escape closes the dialog, and Tab goes round inside it. */
export function onDialogKey(/** @type {KeyboardEvent} */ event) {
  const dialog = topDialog();
  if (!dialog || !state.dialogs.length) return;
  if (event.key === "Escape") close(state.dialogs[state.dialogs.length - 1]);
  if (event.key !== "Tab") return;
  const stops = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(FOCUSABLE)]).filter(
    (stop) => stop.offsetParent && !stop.matches("details:not([open]) > :not(summary) *"),
  );
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const edges = event.shiftKey ? [first, dialog] : [last];
  if (!edges.some((edge) => edge === document.activeElement)) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}
