// Where a child is on the path, which the teacher can pin.

import { glyph } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { isolate, t } from "../shared/text.js";
import { openLevelPicker, pickerButton } from "./level-picker.js";
import { AUTO, levelName, levelOf } from "./levels.js";
import { personOf } from "./person.js";
import { changePlayer } from "./room.js";
import { playerOf } from "./state.js";
import { button, hint, row, section } from "./widgets.js";

/** @param {import("../shared/messages.js").RoomPlayer} child */
export const childStep = ({ id, step, pinned }) =>
  section(
    t("teacher.step.title"),
    pickerButton({ name: levelName(step), level: levelOf(step), pairsOnly: false }, () => openSteps(id)),
    pinned
      ? row(
          hint([glyph("lock"), " ", t("teacher.step.pinned")]),
          button(t("teacher.step.free"), () => changePlayer(id, { step: AUTO }), { icon: "unlock" }),
        )
      : hint(t("teacher.step.moves")),
  );

const openSteps = (/** @type {number} */ id) =>
  openLevelPicker((room) => {
    const child = playerOf(room, id);
    if (!child) return null;
    return {
      title: t("teacher.step.for_child", { name: isolate(playerLabel(personOf(child))) }),
      chosen: child.pinned ? child.step : AUTO,
      pick: (step) => changePlayer(id, { step }),
      first: [[AUTO, t("teacher.step.auto")]],
      pairsOnly: false,
      stepsOnly: true,
    };
  });
