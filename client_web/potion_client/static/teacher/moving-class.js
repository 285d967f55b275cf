// A child goes to another of the teacher's classes, with their animal and their progress.

import { api } from "../shared/api.js";
import { avatar } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { classButton, classInText, listClasses } from "./class-list.js";
import { openDialog } from "./dialogs.js";
import { postAndWait } from "./long-work.js";
import { named } from "./person.js";
import { attempt, tell } from "./room.js";
import { update } from "./state.js";
import { button, hint } from "./widgets.js";

/** @typedef {import("../shared/messages.js").RoomPlayer} Player */
/** @typedef {import("../shared/messages.js").ListedRoom} ListedRoom */

/**
 * @param {string} from the class's code
 * @param {Player} child
 */
export const openMoveToClass = (from, child) =>
  attempt(async () => {
    const others = (await listClasses()).filter(({ code, archived }) => code !== from && !archived);
    let isBusy = false;
    const choose = async (/** @type {ListedRoom} */ to) => {
      if (isBusy) return;
      isBusy = true;
      await attempt(() => moveOrAskForAnimal(from, child, to)).finally(() => (isBusy = false));
    };
    const choices = others.map((to) => classButton(to, () => choose(to)));
    openDialog(() => ({
      title: t("teacher.move.ask", named(child)),
      body: others.length
        ? [h("p", {}, t("teacher.move.text")), h("ul", { class: "classes" }, choices)]
        : h("p", {}, t("teacher.move.nowhere")),
    }));
  });

/**
 * @param {string} from
 * @param {Player} child
 * @param {ListedRoom} to
 */
async function moveOrAskForAnimal(from, child, to) {
  /** @type {[import("../shared/messages.js").RoomSummary, import("../shared/messages.js").Door]} */
  const [{ players }, { pictures }] = await Promise.all([
    api("GET", `/api/rooms/${to.code}`),
    api("GET", `/join/${from}/door`),
  ]);
  const ownerOf = (/** @type {string} */ picture) => players.find((player) => player.picture === picture);
  const owner = ownerOf(child.picture);
  const free = pictures.map(({ picture }) => picture).filter((picture) => !ownerOf(picture));
  if (!owner || !free.length) return move(from, child, to, child.picture);
  const words = { owner: named(owner).name, class: classInText(to), animal: t(`picture.${child.picture}`) };
  const option = (/** @type {string} */ picture) =>
    button([avatar(picture), t(`picture.${picture}`)], () => move(from, child, to, picture));
  openDialog(() => ({
    title: t("teacher.move.new_animal", named(child)),
    wide: true,
    body: [
      h("p", {}, t("teacher.move.animal_taken", words)),
      h("div", { class: "pictures" }, free.map(option)),
      hint(t("teacher.move.animal_hint", words)),
    ],
  }));
}

/**
 * @param {string} from
 * @param {Player} child
 * @param {ListedRoom} to
 * @param {string} picture
 */
async function move(from, child, to, picture) {
  const moved = await postAndWait(`/api/rooms/${from}/players/${child.id}/move`, { to: to.code, picture });
  if (!moved) return;
  update({ dialogs: [] });
  const undo = () =>
    postAndWait(`/api/rooms/${to.code}/players/${moved.player}/move`, { to: from, picture: child.picture });
  tell(t("teacher.move.done", { ...named(child), class: classInText(to) }), undo);
}
