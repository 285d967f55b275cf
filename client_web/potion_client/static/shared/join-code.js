// The QR code, the address and the six digits by which a tablet finds its class.

import { h } from "./redraw.js";
import { t } from "./text.js";

/** @typedef {import("./messages.js").Heading} Room */

/** The address in the query makes the browser fetch the code again when the address changes. */
export const qrCode = (/** @type {Room} */ { code, join_url }) =>
  h("img", {
    class: "qr",
    src: `/api/rooms/${code}/qr.svg?for=${encodeURIComponent(join_url)}`,
    alt: t("common.join.qr"),
  });

/** What to type. Browsers supply the http:// themselves. */
export const addressOf = (/** @type {Room} */ { join_url }) =>
  join_url.replace(/^http:\/\/|\/join\/\d+$/g, "");

/** For digits and signs, which keep their order on a mirrored page. @param {Parameters<typeof h>[2]} content */
export const leftToRight = (content) => h("span", { dir: "ltr" }, content);

/** @param {Room} room */
export const typedWay = (room) =>
  h(
    "dl",
    { class: "typed-way" },
    h("dt", {}, t("common.join.address")),
    h(
      "dd",
      { class: "address", translate: "no", "--letters": addressOf(room).length },
      leftToRight(addressOf(room)),
    ),
    h("dt", {}, t("common.join.code")),
    h(
      "dd",
      { class: "code", translate: "no" },
      leftToRight([h("span", {}, room.code.slice(0, 3)), h("span", {}, room.code.slice(3))]),
    ),
  );
