// The projector's page: safe to show to the class, with no mistakes, no places and no controls.

import { api, chosenLanguage } from "../shared/api.js";
import { glyph } from "../shared/board.js";
import { follow } from "../shared/live.js";
import { onClassAnnounced } from "../shared/open-class.js";
import { h, painter } from "../shared/redraw.js";
import { loadTexts, t } from "../shared/text.js";
import { noteBrews } from "./brews.js";
import { scene } from "./scenes.js";
import { weekGoal } from "./week.js";

const SECTIONS = ["common", "picture", "projector"];
const COUNTDOWN_MS = 500;
const ADDRESS_CHECK_MS = 10000;

let code = location.pathname.split("/")[2];
let wantedTable = Number(new URLSearchParams(location.search).get("table"));
const paint = painter(/** @type {Element} */ (document.getElementById("page")));

/** @type {import("../shared/messages.js").ProjectorView | null} */
let room = null;
/** @type {import("../shared/live.js").Link} */
let link = "live";
let unfollow = () => {};
let reachable = true;
let shownLanguage = chosenLanguage();

function draw() {
  document.title = [t("projector.title"), room?.name, t("projector.brand")].filter(Boolean).join(" · ");
  const trouble = link !== "live" && h("p", {}, glyph("wifi-off"), t(`projector.link.${link}`));
  paint(
    room && (link === "live" || link === "lost")
      ? [scene(room, wantedTable, reachable), weekGoal(room.week)]
      : h("main", { key: "empty", class: "empty" }, h("h1", {}, t("projector.brand"))),
    h("div", { class: "trouble", role: "status" }, trouble),
  );
}

/** The class reads this page, so the tablets' language goes before the teacher's. */
async function followLanguage() {
  const wanted = room?.options.language ?? chosenLanguage();
  if (wanted === shownLanguage) return;
  const before = shownLanguage;
  shownLanguage = wanted;
  await loadTexts(SECTIONS, wanted).catch(() => (shownLanguage = before));
  draw();
}

async function checkAddress() {
  ({ reachable } = await api("GET", "/api/server").catch(() => ({ reachable })));
}

/** @param {string} frame */
function onFrame(frame) {
  room = JSON.parse(frame);
  noteBrews(room?.tables ?? []);
  followLanguage();
  draw();
}

function followClass() {
  unfollow = follow(code, "projector", onFrame, (now) => {
    link = now;
    draw();
  });
  draw();
}

/** The old code must leave the wall at once, or children would join the wrong class. */
function switchClass(/** @type {string} */ wanted) {
  if (wanted === code) return;
  unfollow();
  [code, wantedTable, room, link] = [wanted, 0, null, "live"];
  noteBrews([]);
  history.replaceState(null, "", `/projector/${code}`);
  followClass();
}

async function start() {
  await loadTexts(SECTIONS, shownLanguage);
  await checkAddress();
  followClass();
  onClassAnnounced(switchClass);
  setInterval(draw, COUNTDOWN_MS);
  setInterval(() => link === "live" && checkAddress(), ADDRESS_CHECK_MS);
}

start();
