// Before and between rounds: how to join, who sits where, and what to play.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { finale } from "./finale.js";
import { joinCard } from "./join.js";
import { routineOffer } from "./routine.js";
import { seating } from "./seating.js";
import { setup } from "./setup.js";

/**
 * @param {import("../shared/messages.js").TeacherView} room
 * @param {import("../shared/messages.js").ServerInfo} server
 */
export const lobby = (room, server) =>
  h(
    "div",
    { key: "lobby", class: room.routine ? "lobby in-routine" : "lobby" },
    room.routine?.stage === "finale"
      ? finale(room)
      : h(
          "section",
          { class: "panel join stack" },
          h("h2", {}, t("teacher.join.title")),
          joinCard(room, server),
        ),
    !room.routine && routineOffer(room),
    seating(room),
    !room.routine && setup(room),
  );
