// Tablets that wait for the teacher to give them a seat.

import { avatar, glyph } from "../shared/board.js";
import { playerLabel } from "../shared/pieces.js";
import { isolate, t } from "../shared/text.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { attempt, request } from "./room.js";
import { playerOf } from "./state.js";
import { banner, button, row } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {{id: number, child: import("../shared/messages.js").RoomPlayer}} Asking */

const MOST_SHOWN_SINGLY = 2;

const askingIn = (/** @type {Room} */ room) =>
  room.requests.flatMap(({ id, player }) => {
    const child = playerOf(room, player);
    return child ? [{ id, child }] : [];
  });

/** @param {Room} room */
export function seatRequests(room) {
  const asking = askingIn(room);
  if (asking.length <= MOST_SHOWN_SINGLY) return asking.map(oneRequest);
  return banner(
    "requests",
    "request",
    glyph("tablet"),
    t("teacher.request.many", { count: asking.length }),
    approveAllButton(asking),
    button(t("teacher.request.show"), openRequests),
  );
}

const openRequests = () =>
  openDialog((room) => {
    const asking = askingIn(room);
    if (!asking.length) return null;
    return {
      title: t("teacher.request.title"),
      wide: true,
      body: [
        row(
          approveAllButton(asking),
          button(t("teacher.request.deny_all"), () => answer(asking, false), { icon: "cross" }),
        ),
        asking.map(oneRequest),
      ],
    };
  });

/** @param {Asking} asking */
function oneRequest(asking) {
  const { id, child } = asking;
  const standing = child.connected ? "in_use" : child.claimed ? "offline" : "waiting";
  return banner(
    `request ${id}`,
    "request",
    avatar(child.picture),
    t(`teacher.request.${standing}`, { name: labelOf(asking) }),
    button(t("teacher.request.approve"), () => answer([asking], true), { icon: "check", kind: "primary" }),
    button(t("teacher.request.deny"), () => answer([asking], false), { icon: "cross" }),
  );
}

const labelOf = (/** @type {Asking} */ { child: { name, picture } }) =>
  isolate(playerLabel({ name, picture }));

/** @param {Asking[]} asking */
function approveAllButton(asking) {
  const action = t("teacher.request.approve_all");
  const approve = () => answer(asking, true);
  const inUse = asking.filter(({ child }) => child.connected);
  const ask = () => {
    const text = t("teacher.request.ask_text", { names: inUse.map(labelOf).join(", ") });
    confirmFirst({ title: t("teacher.request.ask"), text, action }, approve);
  };
  return button(action, inUse.length ? ask : approve, { icon: "check", kind: "primary" });
}

/**
 * One that cannot be answered does not hold up the rest. A tablet that has given up needs no answer.
 * @param {Asking[]} asking
 * @param {boolean} approve
 */
const answer = (asking, approve) =>
  attempt(() =>
    Promise.all(
      asking.map(({ id }) =>
        request("POST", `/requests/${id}`, { approve }).catch((error) => {
          if (error.code !== "no_such_request") throw error;
        }),
      ),
    ),
  );
