// Chooses the screen for a child who has no seat yet.

import { untilIdle } from "../idling.js";
import { askingTeacherScreen, loadingScreen, noticeScreen, whoScreen } from "./notices.js";
import { seatPicker } from "./picker.js";

// Or a stray tap would cost a child half of their tablet for the rest of the lesson.
const NO_FRIEND_CAME_MS = 45_000;

/** @param {import("../visit.js").Visit} visit @returns {import("../pane.js").Choice} */
export function doorScreen(visit) {
  const { party, notice, door, corner } = visit;
  const { newcomer, seats } = party;
  if (notice) return [["notice", notice], () => noticeScreen(notice, () => visit.dismissNotice())];
  if (visit.asksWho) {
    const children = seats.map(({ ticket }) => ticket);
    return [["who"], () => whoScreen(children, (isMe) => visit.answerWho(isMe))];
  }
  if (newcomer?.status === "waiting") {
    return [["asking"], () => askingTeacherScreen(newcomer.ticket, () => visit.forget(newcomer))];
  }
  if (seats.length && seats.every(({ refusal }) => refusal === "removed")) {
    return [["notice", "removed"], () => noticeScreen("removed", () => {})];
  }
  if (seats.length === 0 && door) return corner?.screen(door) ?? [["picker"], () => seatPicker(visit, null)];
  if (visit.addsFriend && party.present.length && !newcomer) {
    const back = () => visit.addFriend(false);
    return [["friend"], () => untilIdle(seatPicker(visit, back), NO_FRIEND_CAME_MS, back)];
  }
  return onTheWay(seats);
}

/** @param {import("../net/seat.js").Seat[]} seats @returns {import("../pane.js").Choice} */
export const onTheWay = (seats) =>
  seats.some(({ link }) => link.failures > 1)
    ? [["notice", "unreachable"], () => noticeScreen("unreachable", () => {})]
    : [["loading"], loadingScreen];
