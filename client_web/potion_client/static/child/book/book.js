// The recipe book and the wardrobe, of the children at some seats. It fills its box, and a page can hold several.

import { el } from "../../shared/dom.js";
import { partsOf } from "../../shared/outfit.js";
import { icon, playerLabel } from "../../shared/pieces.js";
import { t } from "../../shared/text.js";
import { announce } from "../announce.js";
import { confetti } from "../end.js";
import { cue } from "../sound.js";
import { fitToBox } from "../table/box.js";
import { avatar, draw, heading, screenElement, smallButton, waitingDots } from "../widgets.js";
import { bookArt, presentArt } from "./button.js";
import { allShelves, oneShelf } from "./shelves.js";
import { keepTilesFitted } from "./tiles.js";
import { dressingRoom, nameOfThing, waitingPresent } from "./wardrobe.js";

/** @typedef {import("../net/seat.js").Seat} Seat */
/** @typedef {import("../../shared/messages.js").WardrobeView} Wardrobe */
/** @typedef {{seat: Seat, wardrobe: Wardrobe, shelves: import("./shelves.js").Shelf[]}} Reader */

const STYLES = "/static/child/book/book.css";

/** Resolves once the book's styles are on the page. */
export function styled() {
  if (document.querySelector(`link[href="${STYLES}"][data-loaded]`)) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const link = el("link", { rel: "stylesheet", href: STYLES, onerror: reject });
    link.addEventListener("load", () => resolve(link.toggleAttribute("data-loaded", true)));
    document.head.append(link);
  });
}

export class Book {
  /** @param {Seat[]} owners those that it was opened for @param {Seat[]} friends who wait, and can turn to theirs
   * @param {() => void} redraw @param {() => void} back */
  constructor(owners, friends, redraw, back) {
    this.owners = owners;
    this.seats = [...new Set([...owners, ...friends])];
    this.redraw = redraw;
    /** The seats that have said that it is open, each with where its answers go. @type {Map<Seat, Seat["books"]>} */
    this.told = new Map();
    /** Whose book is shown, once they have come. @type {number | null} */
    this.player = null;
    /** @type {"shelves" | "wardrobe" | import("./shelves.js").Page} */
    this.page = "shelves";
    /** The design last tapped. @type {string | undefined} */
    this.touched = undefined;
    /** What the child had before a present was tapped, and what came out of it. @type {string[] | null} */
    this.before = null;
    /** @type {string[]} */
    this.fresh = [];
    for (const seat of this.seats) seat.books = {};

    const title = heading(t("child.book"));
    title.classList.add("visually-hidden");
    const exit = smallButton("back", "check", t("book.close"), back);
    exit.classList.add("go");
    this.tabs = el("div", { class: "tabs" });
    this.body = el("div", { class: "pages" }, waitingDots());
    this.element = screenElement("book", el("header", {}, title, this.tabs, exit), this.body);
    /** @type {{box?: ResizeObserver, tiles?: ResizeObserver}} */
    this.resizes = {};
  }

  /** Each seat's child, and their partner. @returns {Reader[]} */
  get readers() {
    return this.seats.flatMap((seat) =>
      Object.values(seat.books)
        .flatMap(({ book, wardrobe }) => (book && wardrobe ? { seat, wardrobe, shelves: book.shelves } : []))
        .sort(
          (a, b) => Number(b.wardrobe.player === seat.player) - Number(a.wardrobe.player === seat.player),
        ),
    );
  }

  update() {
    this.keepOpen();
    if (!this.resizes.box) this.begin();
    const { readers } = this;
    if (this.player === null) this.openFirst(readers);
    const reader = readers.find(({ wardrobe }) => wardrobe.player === this.player);
    if (!reader) return;
    this.celebrate(reader.wardrobe);
    const next = readers[(readers.indexOf(reader) + 1) % readers.length];
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const { page, touched, fresh } = this;
    draw(this.tabs, [page === "wardrobe", reader.wardrobe, next.wardrobe], () => this.tabsOf(reader, next));
    let changed = false;
    draw(this.body, [page, touched, fresh, reader.wardrobe], () => {
      changed = true;
      return this.pageOf(reader);
    });
    this.body.classList.toggle("wardrobe", page === "wardrobe");
    if (changed) {
      this.resizes.tiles?.disconnect();
      this.resizes.tiles = keepTilesFitted(this.body);
    }
    if (focused && !focused.isConnected) this.refocus(focused.getAttribute("data-action"));
  }

  begin() {
    this.resizes.box = fitToBox(this.element);
    if (document.hasFocus() && !document.activeElement?.closest(".screen")) this.refocus(null);
  }

  /** The server forgets an open book with its socket, and so does the seat. */
  keepOpen() {
    for (const seat of this.seats) {
      if (seat.status !== "online" || this.told.get(seat) === seat.books) continue;
      seat.link.send({ type: "book", open: true });
      this.told.set(seat, seat.books);
    }
  }

  /** The child who has a present comes first. @param {Reader[]} readers */
  openFirst(readers) {
    const withPresent = readers.find(({ seat, wardrobe }) => wardrobe.presents && this.owners.includes(seat));
    const awaited = this.owners.some((seat) => seat.you?.presents && this.told.has(seat));
    const own = readers.find(({ wardrobe }) => wardrobe.player === this.seats[0].player);
    if (withPresent) this.show(withPresent);
    else if (own && !awaited) this.show(own);
  }

  /** @param {Reader} reader */
  show({ wardrobe }) {
    [this.player, this.touched, this.before, this.fresh] = [wardrobe.player, undefined, null, []];
    this.turnTo(wardrobe.presents || this.page === "wardrobe" ? "wardrobe" : "shelves");
  }

  /** @param {Book["page"]} page */
  turnTo(page) {
    this.page = page;
    this.element.querySelector(".confetti")?.remove();
    cue("choose");
    this.redraw();
  }

  /** @param {Wardrobe} wardrobe */
  celebrate({ things }) {
    if (!this.before || things.length === this.before.length) return;
    [this.fresh, this.before] = [things.slice(this.before.length), null];
    const newest = things[things.length - 1];
    this.touched = partsOf(newest).design;
    this.element.querySelector(".confetti")?.remove();
    this.element.append(confetti());
    announce(nameOfThing(newest));
    cue("fanfare");
  }

  /** @param {Reader} reader @param {Reader} next */
  tabsOf({ wardrobe }, next) {
    const dressing = this.page === "wardrobe";
    /** @param {string} action @param {string} label @param {Element[]} art @param {() => void} onclick
     * @param {boolean} [isOpen] */
    const tab = (action, label, art, onclick, isOpen) => {
      const named = { "data-action": action, "aria-label": label, "aria-current": isOpen && "page" };
      return el("button", { type: "button", class: "tab", ...named, onclick }, ...art);
    };
    const animal = [avatar(wardrobe), ...(wardrobe.presents ? [presentArt()] : [])];
    const friend = t("book.friend", { name: playerLabel(next.wardrobe) });
    return [
      tab("shelves", t("child.book"), [bookArt()], () => this.turnTo("shelves"), !dressing),
      tab("wardrobe", t("book.wardrobe"), animal, () => this.turnTo("wardrobe"), dressing),
      next.wardrobe !== wardrobe &&
        tab("friend-book", friend, [icon("arrow-right"), avatar(next.wardrobe)], () => this.show(next)),
    ];
  }

  /** @param {Reader} reader */
  pageOf({ seat, wardrobe, shelves }) {
    const [{ page }, { player }] = [this, wardrobe];
    const turnTo = this.turnTo.bind(this);
    if (page === "shelves") return allShelves(shelves, turnTo);
    if (page !== "wardrobe") return oneShelf(shelves, page, turnTo);
    if (wardrobe.presents) {
      return waitingPresent(wardrobe, () => {
        this.before = wardrobe.things;
        seat.link.send({ type: "unwrap", player });
      });
    }
    return dressingRoom(wardrobe, this.touched, this.fresh, (thing, on) => {
      [this.touched, this.fresh] = [partsOf(thing).design, []];
      this.redraw();
      seat.link.send({ type: "wear", thing, on, player });
      cue(on ? "choose" : "release");
    });
  }

  /** A page is drawn afresh, and the keys must not lose their place. @param {string | null} action */
  refocus(action) {
    const same = this.element.querySelector(`[data-action="${action}"]`) ?? this.element.querySelector("h1");
    /** @type {HTMLElement} */ (same).focus({ preventScroll: true });
  }

  close() {
    for (const each of Object.values(this.resizes)) each.disconnect();
    for (const seat of this.told.keys()) seat.link.send({ type: "book", open: false });
  }
}
