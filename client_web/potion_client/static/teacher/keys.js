// Keys for scripts, and signing out. A page of its own, because the teacher's page may be on the projector.

import { api, ApiError, loadTeacherTexts } from "../shared/api.js";
import { glyph, isolate } from "../shared/board.js";
import { h, painter } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { button, dateOf, hint, link, row, textForm } from "./widgets.js";

/** @typedef {{id: number, name: string, created_at: number}} Key */

const paint = painter(/** @type {Element} */ (document.getElementById("page")));
/** @type {Key[]} */
let keys = [];
/** @type {{id: number, key: string} | null} */
let fresh = null;
/** @type {number | null} the key whose deletion awaits a yes */
let doomed = null;
let failure = "";
let signedOut = false;

/** Runs a change, then shows the keys as they now are, or why it failed. */
async function act(/** @type {() => unknown} */ work) {
  failure = "";
  try {
    await work();
    if (!signedOut) ({ keys } = await api("GET", "/api/keys"));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    signedOut = error.status === 401;
    failure = error.message;
  }
  paint(signedOut ? goodbye() : page());
}

const goodbye = () =>
  h(
    "main",
    { key: "signed-out", class: "plain" },
    h("h1", {}, t("teacher.signed_out.title")),
    h("p", { role: "alert" }, t("teacher.signed_out.text")),
  );

function page() {
  const make = (/** @type {string} */ name, /** @type {HTMLFormElement} */ form) =>
    act(async () => {
      fresh = await api("POST", "/api/keys", { name });
      form.reset();
    });
  const signOut = async () => {
    await api("POST", "/api/signout", {});
    signedOut = true;
  };
  return h(
    "main",
    { class: "keys stack" },
    row(link(t("teacher.keys.back"), "/teacher", { icon: "arrow-left", kind: "quiet" })),
    h("h1", {}, t("teacher.keys.title")),
    failure && h("p", { class: "notice grave", role: "alert" }, failure),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("teacher.keys.heading")),
      h("p", {}, t("teacher.keys.purpose")),
      h("div", { class: "notice" }, glyph("warning"), h("p", {}, t("teacher.keys.warning"))),
      textForm({ label: t("teacher.keys.name"), action: t("teacher.keys.make"), required: true }, make),
      h("div", { role: "status" }, fresh && freshKey(fresh.key)),
      keys.length ? h("ul", { class: "stack" }, keys.map(keyLine)) : hint(t("teacher.keys.none")),
    ),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("teacher.keys.browser")),
      h("p", {}, t("teacher.keys.sign_out_text")),
      row(button(t("teacher.keys.sign_out"), () => act(signOut))),
    ),
  );
}

const freshKey = (/** @type {string} */ key) =>
  h(
    "div",
    { class: "fresh-key stack" },
    h("p", {}, t("teacher.keys.once")),
    h("code", {}, key),
    row(button(t("teacher.keys.hide"), () => act(() => (fresh = null)))),
  );

/** @param {Key} key */
function keyLine({ id, name, created_at }) {
  const asking = doomed === id;
  const erase = async () => {
    await api("DELETE", `/api/keys/${id}`);
    if (fresh?.id === id) fresh = null;
    doomed = null;
  };
  return h(
    "li",
    { key: id, class: "row spread" },
    asking
      ? h("p", { role: "alert" }, t("teacher.keys.delete_ask", { name: isolate(name) }))
      : h("p", {}, h("strong", {}, h("bdi", {}, name)), ` · ${dateOf(created_at)}`),
    row(
      asking && button(t("teacher.keys.delete_yes"), () => act(erase), { kind: "danger" }),
      button(t(asking ? "teacher.cancel" : "teacher.keys.delete"), () =>
        act(() => (doomed = asking ? null : id)),
      ),
    ),
  );
}

// The Back button must not bring a key back to the screen.
addEventListener("pagehide", () => {
  if (!fresh) return;
  fresh = null;
  paint(signedOut ? goodbye() : page());
});

loadTeacherTexts([]).then(() => {
  document.title = `${t("teacher.keys.title")} · ${t("teacher.brand")}`;
  act(() => {});
});
