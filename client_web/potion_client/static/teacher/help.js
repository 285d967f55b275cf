// Help: a check with one tablet, why one may not join, in the order worth trying, and the program itself.

import { api } from "../shared/api.js";
import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { language, t } from "../shared/text.js";
import { openDialog } from "./dialogs.js";
import { noteButton } from "./it-note.js";
import { playHereButton } from "./play-here.js";
import { programRow } from "./program.js";
import { attempt, refreshServer } from "./room.js";
import { state } from "./state.js";
import { banner, hint, menu, section } from "./widgets.js";

/** @typedef {import("../shared/messages.js").ServerInfo} Server */

const CHECK_EVERY_MS = 1500;
/** @type {Record<string, string>} */
const OUTCOME_ICONS = { ready: "check", trying: "hourglass" };

export const unreachable = () =>
  h(
    "div",
    { class: "unreachable stack" },
    glyph("wifi-off"),
    h("strong", {}, t("teacher.unreachable.title")),
    h("p", {}, t("teacher.unreachable.text")),
  );

/** @param {Server} server */
export function adapterMenu(server) {
  if (server.fixed || !server.first_teacher || server.addresses.length < 2) return null;
  /** @type {[string, string][]} */
  const options = server.addresses.map(({ address, adapter }) => [address, `${address} (${adapter})`]);
  return menu(t("teacher.join.adapter"), options, server.address, async (address) => {
    server.address = address;
    await attempt(() => api("PUT", "/api/server/address", { address }));
    await refreshServer();
  });
}

export function openHelp() {
  const poll = setInterval(() => state.link === "live" && refreshServer(), CHECK_EVERY_MS);
  refreshServer();
  openDialog(
    (room, server) => ({
      title: t("teacher.top.help"),
      wide: true,
      body: [programRow(server), h("div", { class: "columns" }, check(server), causes(server, room))],
    }),
    () => clearInterval(poll),
  );
}

const neverReached = () => banner("never", "", glyph("wifi-off"), t("teacher.help.never_reached"));

/** @param {Server} server */
function check(server) {
  if (!server.reachable) return unreachable();
  const source = `/api/server/check.svg?for=${encodeURIComponent(server.base_url)}`;
  const results = server.checks.map(({ address, browser, ago_ms, outcome }) => {
    const ago = new Intl.RelativeTimeFormat(language()).format(-Math.floor(ago_ms / 60000), "minute");
    const when = ago_ms < 60000 ? t("teacher.help.just_now") : ago;
    const text = t(`teacher.help.outcome.${outcome}`, { browser, address, when });
    return h("li", { "data-outcome": outcome }, glyph(OUTCOME_ICONS[outcome] ?? "warning"), text);
  });
  return section(
    t("teacher.help.check"),
    h("p", {}, t("teacher.help.check_how", { address: `${server.base_url}/check` })),
    h("img", { class: "qr small", src: source, alt: t("teacher.help.check_qr") }),
    h(
      "div",
      { role: "status" },
      results.length > 0 && h("ul", { class: "checks" }, results),
      server.reached ? !results.length && hint(t("teacher.help.none_yet")) : neverReached(),
    ),
  );
}

/**
 * @param {Server} server
 * @param {import("../shared/messages.js").TeacherView} room
 */
function causes(server, room) {
  const cause = (
    /** @type {string} */ title,
    /** @type {string} */ text,
    /** @type {import("../shared/redraw.js").Item} */ action = null,
  ) => h("li", {}, h("strong", {}, title), h("p", {}, text), action);
  const address = server.fixed ? "teacher.help.address_fixed" : "teacher.help.address_text";
  return section(
    t("teacher.help.causes"),
    h(
      "ol",
      { class: "causes" },
      room.locked && cause(t("teacher.join.locked"), t("teacher.help.locked_text")),
      cause(t("teacher.help.wifi"), t("teacher.help.wifi_text")),
      server.reachable && cause(t("teacher.help.address"), t(address, { address: server.base_url })),
      cause(t("teacher.help.firewall"), t("teacher.help.firewall_text"), noteButton(server)),
      cause(t("teacher.help.guest"), t("teacher.help.guest_text")),
      cause(t("teacher.help.no_tablets"), t("teacher.help.no_tablets_text"), playHereButton(room)),
    ),
    adapterMenu(server),
  );
}
