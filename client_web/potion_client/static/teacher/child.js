// All that a teacher can do for one child.

import { api } from "../shared/api.js";
import { avatar, nameOf } from "../shared/board.js";
import { inRound } from "../shared/games.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { childStep } from "./child-step.js";
import { ownSettings } from "./child-settings.js";
import { classInText } from "./class-list.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { openMoveToClass } from "./moving-class.js";
import { linkSign, named, personOf } from "./person.js";
import { waitsAtThisScreen } from "./play-here.js";
import { attempt, change, changePlayer, request, tell, tellErased } from "./room.js";
import { isOwnTeacher } from "./stand-in.js";
import { playerOf, tableOf } from "./state.js";
import { reasonsToHelp } from "./warm-up.js";
import { button, hint, row, section, textForm } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").RoomPlayer} Player */

export const newTableNumber = (/** @type {Room} */ room) =>
  Math.max(0, ...room.tables.map(({ table }) => table)) + 1;

/**
 * @param {Player} child
 * @param {number} table
 */
export async function moveChild(child, table) {
  const moved = await changePlayer(child.id, { table });
  if (moved) tell(t("teacher.child.moved", named(child)));
  return moved;
}

export const bringBack = (/** @type {Player} */ child) => changePlayer(child.id, { removed: false });

/** @param {number} id */
export function openChild(id) {
  const close = openDialog((room, server) => {
    const child = playerOf(room, id);
    if (!child) return null;
    const rename = async (/** @type {string} */ name) =>
      (await changePlayer(id, { name })) && tell(t("teacher.saved"));
    return {
      title: [avatar(child.picture), nameOf(personOf(child))],
      body: [
        standing(room, child),
        child.table !== null && !child.removed && moving(room, child, close),
        isOwnTeacher() && [
          !child.teacher && !child.removed && [childStep(child), ownSettings(child, server)],
          textForm(
            { label: t("teacher.child.name"), action: t("teacher.rename"), initial: child.name },
            rename,
          ),
        ],
        actions(room, child, close),
      ],
    };
  });
}

/**
 * @param {Room} room
 * @param {Player} child
 */
function standing(room, child) {
  if (child.removed) return h("p", {}, t("teacher.child.is_removed"));
  const partner = room.players.find((other) => other.id === child.partner || other.partner === child.id);
  const sharing = partner && h("p", {}, t("teacher.child.partner", named(partner)));
  if (child.table === null) return sharing ?? h("p", {}, t("teacher.child.not_here"));
  const mates = child.shares_with.flatMap((id) => playerOf(room, id) ?? []).map((mate) => named(mate).name);
  const beside = mates.length ? undefined : playerOf(room, child.beside);
  const lag =
    child.connected && child.lag_ms != null && t("teacher.child.lag", { ms: Math.round(child.lag_ms) });
  return [
    h(
      "p",
      { class: "row" },
      linkSign(child),
      [t(`teacher.link.${child.link}`), lag].filter(Boolean).join(" "),
    ),
    reasonsToHelp(child)
      .filter((reason) => reason !== "offline" || !child.help.includes("no_tablet"))
      .map((reason) => h("p", { class: "notice" }, adviceOn(reason, room, child))),
    child.working && child.task && taskInHand(child.task),
    sharing,
    mates.length > 0 && h("p", {}, t("teacher.child.shares", { names: mates.join(", ") })),
    beside && h("p", {}, t("teacher.child.beside", named(beside))),
  ];
}

/** @param {string} reason @param {Room} room @param {Player} child */
const adviceOn = (reason, room, child) =>
  reason === "offline" && waitsAtThisScreen(room, child)
    ? t("teacher.notice.waiting_here")
    : t(`teacher.advice.${reason}`);

const taskInHand = (/** @type {import("../shared/messages.js").TaskInHand} */ { question, cards }) =>
  h(
    "p",
    { class: "task-in-hand" },
    h("span", {}, t("teacher.child.task")),
    h("strong", { translate: "no" }, question),
    h("span", {}, t("teacher.child.task_cards", { cards: cards.join(", ") })),
  );

/**
 * @param {Room} room
 * @param {Player} child
 * @param {() => void} close
 */
function moving(room, child, close) {
  const own = tableOf(room, child.table);
  if (own && inRound(own.view)) return hint(t("teacher.child.move_later"));
  const to = (/** @type {number} */ table) => async () => (await moveChild(child, table)) && close();
  return section(
    t("teacher.child.move"),
    row(
      room.tables.map(({ table, view }) =>
        button(t("teacher.table.name", { table }), to(table), {
          key: table,
          off: table === child.table || inRound(view),
          "aria-current": table === child.table && "true",
        }),
      ),
      button(t("teacher.child.new_table"), to(newTableNumber(room)), { icon: "plus" }),
    ),
    hint(t("teacher.child.move_lasts")),
  );
}

/**
 * @param {Room} room
 * @param {Player} child
 * @param {() => void} close
 */
function actions(room, child, close) {
  const release = async () => {
    if (!(await change("POST", "/release", { player: child.id }))) return;
    close();
    tell(t("teacher.child.released", named(child)));
  };
  const remove = async () => {
    if (!(await changePlayer(child.id, { removed: true }))) return;
    close();
    tell(t("teacher.child.removed", named(child)), () => bringBack(child));
  };
  const erase = () =>
    confirmFirst(
      {
        title: t("teacher.child.erase_ask", named(child)),
        text: t("teacher.child.erase_text"),
        action: t("teacher.erase"),
      },
      () => attempt(() => eraseChild(child)),
    );
  return h(
    "div",
    { class: "actions" },
    isOwnTeacher() &&
      button(t("teacher.child.picture"), () => openPictures(room.code, child), { icon: "pencil" }),
    !child.teacher &&
      !child.removed &&
      button(t("teacher.child.release"), release, { icon: "tablet", off: !child.claimed }),
    child.removed
      ? button(t("teacher.child.bring_back"), () => bringBack(child), { icon: "undo" })
      : button(t("teacher.child.remove"), remove, { icon: "minus" }),
    !child.teacher &&
      isOwnTeacher() && [
        !child.removed &&
          button(t("teacher.move.title"), () => openMoveToClass(room.code, child), { icon: "arrow-right" }),
        button(t("teacher.erase"), erase, { icon: "trash", kind: "quiet" }),
      ],
  );
}

/** @param {Player} child */
async function eraseChild(child) {
  /** @type {import("../shared/messages.js").ChildErased} */
  const { pending, still_in = [] } = await request("DELETE", `/players/${child.id}`);
  const classes = still_in.map(classInText).join(", ");
  if (classes) tell(t("teacher.child.erased_here", { ...named(child), classes }));
  else tellErased(named(child).name, pending);
}

/**
 * @param {string} code
 * @param {Player} child
 */
function openPictures(code, child) {
  return attempt(async () => {
    /** @type {import("../shared/messages.js").Door} */
    const { pictures } = await api("GET", `/join/${code}/door`);
    const free = pictures.filter(({ state }) => state === "free");
    const option = (/** @type {{picture: string}} */ { picture }) => {
      const choose = async () => (await changePlayer(child.id, { picture })) && close();
      return button([avatar(picture), t(`picture.${picture}`)], choose);
    };
    const close = openDialog(() => ({
      title: t("teacher.child.picture"),
      wide: true,
      body: free.length
        ? h("div", { class: "pictures" }, free.map(option))
        : h("p", {}, t("teacher.child.no_pictures")),
    }));
  });
}
