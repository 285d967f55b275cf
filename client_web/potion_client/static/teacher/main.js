// The teacher's page.

import { api, ApiError, loadTeacherTexts } from "../shared/api.js";
import { ignoreDoubleClicks } from "../shared/double-click.js";
import { h, painter } from "../shared/redraw.js";
import { tabStore } from "../shared/store.js";
import { t } from "../shared/text.js";
import { dialogs, messageLine, onDialogKey, settleFocus } from "./dialogs.js";
import { header } from "./header.js";
import { loadLevels } from "./levels.js";
import { lobby } from "./lobby.js";
import { notices } from "./notices.js";
import { play } from "./play.js";
import { stoppedPage } from "./program.js";
import { openUsualRoom, refreshServer, tell } from "./room.js";
import { routineBar } from "./routine.js";
import { noteRoutineRounds } from "./routine-rounds.js";
import { seatFrame } from "./seat.js";
import { useSpaceBar } from "./space-bar.js";
import { drawWith, isPlaying, redraw, state, update } from "./state.js";
import { signedOutPage } from "./widgets.js";

const RETRY_MS = 2000;
const COUNTDOWN_MS = 500;
// A laptop can join or leave a network at any time, and the QR code must follow.
const ADDRESS_CHECK_MS = 10000;

function page() {
  const { room, server, link, message } = state;
  if (state.hasQuit) return stoppedPage();
  if (link === "signed_out") return signedOutPage();
  if (!room || !server) {
    const status = message?.text ?? t(link === "lost" ? "teacher.no_answer" : "teacher.loading");
    return h(
      "main",
      { key: "waiting", class: "plain" },
      h("h1", {}, t("teacher.brand")),
      h("p", { role: "status" }, status),
    );
  }
  noteRoutineRounds(room);
  const playing = isPlaying(room);
  if (!playing) state.enlarged = null;
  const seat = seatFrame(room, playing);
  return [
    header(room, server),
    h(
      "main",
      { tabindex: -1 },
      notices(room),
      room.routine && routineBar(room, room.routine),
      h(
        "div",
        { class: seat && playing ? "stage with-seat" : "stage" },
        playing ? play(room) : lobby(room, server),
        seat,
      ),
      !state.dialogs.length && messageLine(),
    ),
    dialogs(room, server),
  ];
}

async function connect() {
  try {
    const [server] = await Promise.all([api("GET", "/api/server"), loadLevels()]);
    update({ server, message: null });
    await openUsualRoom();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    update(
      error.status === 401 ? { link: "signed_out" } : { message: { text: error.message, failed: true } },
    );
    setTimeout(connect, RETRY_MS);
  }
}

/** The report starts a practice round, leaves a sentence about it, and sends the teacher here. */
function tellLeftMessage() {
  const left = tabStore.get("message");
  tabStore.set("message", null);
  if (left) tell(left);
}

async function start() {
  await loadTeacherTexts(["picture"]);
  const paint = painter(/** @type {Element} */ (document.getElementById("page")));
  drawWith(() => {
    const focused = document.activeElement;
    document.title = [state.room?.name, t("teacher.brand")].filter(Boolean).join(" · ");
    paint(page());
    settleFocus(focused);
  });
  addEventListener("keydown", onDialogKey);
  addEventListener("hashchange", connect);
  ignoreDoubleClicks();
  useSpaceBar(window);
  setInterval(redraw, COUNTDOWN_MS);
  setInterval(() => state.link === "live" && refreshServer(), ADDRESS_CHECK_MS);
  await connect();
  tellLeftMessage();
}

start();
