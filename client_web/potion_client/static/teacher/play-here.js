// The class's own game on this screen, for a whiteboard or a home with no tablets.

import { t } from "../shared/text.js";
import { button } from "./widgets.js";

/** By this page's own address, which works with no network and through any firewall.
 * @param {import("../shared/messages.js").TeacherView} room */
export const playHereButton = ({ code }) =>
  button(t("teacher.setup.shared"), () => location.assign(`/join/${code}?here=1`), {
    icon: "split",
    title: t("teacher.setup.shared_hint"),
  });
