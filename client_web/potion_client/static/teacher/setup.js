// The start screen's few choices, and the ways to begin.

import { api } from "../shared/api.js";
import { gameOf } from "../shared/games.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { levelChoice } from "./class-level.js";
import { changeRule } from "./class-settings.js";
import { confirmFirst } from "./dialogs.js";
import { openMore } from "./more.js";
import { gameOptions } from "./options.js";
import { playHereButton } from "./play-here.js";
import { attempt, changeSettings, command, onThisOrigin, request } from "./room.js";
import { finishedByChoice } from "./routine-rounds.js";
import { seatButtons } from "./seat.js";
import { button, choice, hint, toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */

/** @param {Room} room */
export function setup(room) {
  const { settings } = room;
  const played = finishedByChoice(room).length > 0;
  const colourless = settings.deck?.has_colours === false;
  return h(
    "section",
    { class: "panel setup" },
    h("h2", { class: "visually-hidden" }, t("teacher.setup.title")),
    h(
      "div",
      { class: "stack" },
      choice("game", t("teacher.setup.game"), gameOptions(), settings.game, (game) =>
        changeRule(room, "game", game),
      ),
      hint(t(`teacher.game_hint.${settings.game}`)),
      levelChoice(room),
      toggle(
        t(colourless ? "teacher.setup.no_colours" : "teacher.setup.colour"),
        settings.colour,
        (colour) => changeRule(room, "colour", colour),
        { disabled: colourless && !settings.colour },
      ),
      anyoneRaces(room) && evenRace(settings.even),
    ),
    h(
      "div",
      { class: "stack" },
      button(t(played ? "teacher.again" : "teacher.start"), () => start(room), {
        icon: played ? "again" : "play",
        kind: "primary big",
      }),
      h(
        "div",
        { class: "row even" },
        button(t("teacher.more.open"), openMore, { icon: "gear" }),
        seatButtons(room),
      ),
      h(
        "div",
        { class: "row even solo" },
        button(t("teacher.setup.solo"), playDemo, {
          icon: "tablet",
          title: t("teacher.setup.solo_hint"),
        }),
        playHereButton(room),
      ),
    ),
  );
}

const anyoneRaces = (/** @type {Room} */ { settings, tables }) =>
  [settings, ...tables.map(({ own }) => own)].some(({ game }) => game && gameOf({ game }).racing);

const evenRace = (/** @type {boolean} */ on) =>
  h(
    "div",
    { class: "even-race" },
    toggle(t("teacher.setup.even"), on, (even) => changeSettings({ even }), { "aria-describedby": "even" }),
    h("p", { id: "even", class: "hint" }, t("teacher.setup.even_hint")),
  );

/** No tables are made in mid-round, so a class that joined after the start would crowd round one. */
function start(/** @type {Room} */ room) {
  if (room.settings.table_size === null || room.players.some((player) => player.connected))
    return command("start");
  return confirmFirst(
    {
      title: t("teacher.start_empty.ask"),
      text: t("teacher.start_empty.text"),
      action: t("teacher.start_empty.do"),
    },
    () => command("start"),
  );
}

/** The demo plays what the start screen shows, but in a room of its own, so that the class's results stay clean. */
const playDemo = () =>
  attempt(async () => {
    // The live frames only count an own deck's cards; this answer has them all.
    const chosen = (await request("GET", "")).settings;
    // It is for trying the game, and tasks would take the place of its lobby and of Play again.
    const settings = { ...chosen, bots: [], warm_up: false, language: chosen.language ?? language() };
    const { url } = await api("POST", "/api/practice", { settings });
    location.assign(onThisOrigin(url));
  });
