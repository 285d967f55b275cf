// Starts a practice round, and takes the teacher to it.

import { api, ApiError } from "../shared/api.js";
import { h } from "../shared/redraw.js";
import { tabStore } from "../shared/store.js";
import { classPage, roomPath, state, update } from "./state.js";
import { glyph } from "./widgets.js";

/** @typedef {{table?: number | null, step?: string}} Who */

/**
 * @param {string} text
 * @param {Who} who
 * @param {string} [label]
 */
export const practiceButton = (text, who, label) =>
  h(
    "button",
    {
      class: "button primary",
      "aria-label": label,
      "aria-disabled": state.starting && "true",
      onclick: () => start(who),
    },
    glyph("play"),
    text,
  );

/** Why it did not start, for the group at this step, or with null for a table or the class. */
export const refusalFor = (/** @type {string | null} */ step) =>
  state.refusal?.step === step && h("p", { role: "alert", class: "refusal" }, state.refusal.message);

/** @param {Who} who */
async function start(who) {
  if (state.starting) return;
  update({ starting: true, refusal: null });
  try {
    // The teacher's page shows it once it has loaded.
    tabStore.set("message", (await api("POST", roomPath("practise"), who)).message);
    location.assign(classPage);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    update({ refusal: { step: who.step ?? null, message: error.message }, starting: false });
  }
}
