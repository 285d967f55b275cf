// Keys, other teachers, and signing out. A page of its own, because the teacher's page may be on the projector.

import { api, ApiError, loadTeacherTexts, serverIsBack } from "../shared/api.js";
import { glyph } from "../shared/board.js";
import { ignoreDoubleClicks } from "../shared/double-click.js";
import { h, painter } from "../shared/redraw.js";
import { isolate, t } from "../shared/text.js";
import { colleaguesSection } from "./colleagues.js";
import { deletable, reveal, revealed } from "./secrets.js";
import { button, dateOf, hint, link, row, signedInAs, signedOutPage, textForm } from "./widgets.js";

/** @typedef {import("../shared/messages.js").Key} Key */

const paint = painter(/** @type {Element} */ (document.getElementById("page")));
/** @type {Key[]} */
let keys = [];
/** @type {import("../shared/messages.js").Colleague[] | null} null for a lone teacher, and for all but the first */
let colleagues = null;
/** @type {import("../shared/messages.js").ServerInfo | null} */
let server = null;
let failure = "";
let signedOut = false;

const draw = () => paint(signedOut ? signedOutPage() : page());

/** @type {import("./secrets.js").Act} */
async function act(work) {
  failure = "";
  try {
    await work();
    if (!signedOut) await load();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    signedOut = error.status === 401;
    failure = error.message;
    if (error.code === "no_answer") forgetOnceBack(failure);
  }
  draw();
  if (failure) scrollTo(0, 0);
}

/** @param {string} complaint */
async function forgetOnceBack(complaint) {
  await serverIsBack();
  if (failure === complaint) act(() => {});
}

async function load() {
  ({ keys } = await api("GET", "/api/keys"));
  server = await api("GET", "/api/server");
  colleagues = server?.first_teacher && server.shared ? (await api("GET", "/api/teachers")).teachers : null;
}

function page() {
  const signOut = async () => {
    await api("POST", "/api/signout", {});
    signedOut = true;
  };
  return h(
    "main",
    { class: "keys stack" },
    row(link(t("teacher.keys.back"), `/teacher${location.hash}`, { icon: "arrow-left", kind: "quiet" })),
    h("h1", {}, t("teacher.keys.title")),
    server?.shared && h("p", { class: "signed-in" }, signedInAs(server)),
    failure && h("p", { class: "notice grave", role: "alert" }, failure),
    h("div", { class: "notice" }, glyph("warning"), h("p", {}, t("teacher.keys.warning"))),
    keysSection(),
    colleagues && colleaguesSection(colleagues, act),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("teacher.keys.browser")),
      h("p", {}, t("teacher.keys.sign_out_text")),
      row(button(t("teacher.keys.sign_out"), () => act(signOut))),
    ),
  );
}

function keysSection() {
  const make = (/** @type {string} */ name, /** @type {HTMLFormElement} */ form) =>
    act(async () => {
      const { id, key } = await api("POST", "/api/keys", { name });
      reveal({ owner: `key ${id}`, advice: t("teacher.keys.once"), secret: key });
      form.reset();
    });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("teacher.keys.heading")),
    h("p", {}, t("teacher.keys.purpose")),
    textForm({ label: t("teacher.keys.name"), action: t("teacher.keys.make"), required: true }, make),
    revealed("key", act),
    keys.length ? h("ul", { class: "stack" }, keys.map(keyLine)) : hint(t("teacher.keys.none")),
  );
}

/** @param {Key} key */
function keyLine({ id, name, created_at }) {
  const words = {
    owner: `key ${id}`,
    name,
    detail: dateOf(created_at),
    question: t("teacher.keys.delete_ask", { name: isolate(name) }),
    yes: t("teacher.keys.delete_yes"),
  };
  return deletable(words, () => api("DELETE", `/api/keys/${id}`), act);
}

async function start() {
  await loadTeacherTexts([]);
  document.title = `${t("teacher.keys.title")} · ${t("teacher.brand")}`;
  ignoreDoubleClicks();
  await act(() => {});
  // The Back button must not bring a secret back to the screen.
  addEventListener("pagehide", () => {
    reveal(null);
    draw();
  });
}

start();
