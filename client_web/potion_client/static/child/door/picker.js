// Choosing an animal: one's own, a friend's at this tablet, or a friend's to sit with.

import { el } from "../../shared/dom.js";
import { gameOf } from "../../shared/games.js";
import { icon, picture } from "../../shared/pieces.js";
import { inTheseWords, t } from "../../shared/text.js";
import { cue } from "../sound.js";
import { speak } from "../voice.js";
import {
  avatar,
  bigButton,
  draw,
  heading,
  nameTag,
  screenElement,
  setAttribute,
  setClasses,
  smallButton,
  waitingDots,
} from "../widgets.js";

/** @typedef {import("../visit.js").Visit} Visit */
/** @typedef {import("../widgets.js").Screen} Screen */
/** @typedef {import("../../shared/messages.js").Door} Door */

const KNOCK_EVERY_MS = 2500;
const MAX_NAME_LENGTH = 60;
const MAX_TILE = 170;

/** The name of the child whom a picture waits for. @param {Visit} visit @param {string} animal */
const ownerOf = (visit, animal) => visit.door?.pictures.find(({ picture }) => picture === animal)?.name;

/** @param {Visit} visit @param {string} animal */
const headingOf = (visit, animal) => heading(nameTag(ownerOf(visit, animal) || t(`picture.${animal}`)));

/** Tiles as large as fit without scrolling. Once laid they keep their places, whoever takes which. */
class Tiles {
  /** @param {Visit} visit @param {(picture: string) => void} choose */
  constructor(visit, choose) {
    this.visit = visit;
    this.choose = choose;
    this.element = el("div", { class: "tiles" }, waitingDots());
    this.resizes = new ResizeObserver(() => this.fit());
    this.resizes.observe(this.element);
    this.timer = setInterval(() => document.hidden || visit.knock(), KNOCK_EVERY_MS);
  }

  /** @param {string[]} pictures @param {HTMLElement | false} last */
  lay(pictures, last) {
    const tiles = pictures.map((name) =>
      el(
        "button",
        { type: "button", class: "tile", "data-picture": name, onclick: () => this.choose(name) },
        picture(name),
        el("span", { class: "owner" }),
        el("span", { class: "mark" }, icon("lock")),
      ),
    );
    this.element.replaceChildren(...tiles, ...(last ? [last] : []));
    this.fit();
    this.label(() => false);
  }

  /** @param {(picture: string) => boolean} isTaken */
  label(isTaken) {
    for (const tile of this.element.querySelectorAll("[data-picture]")) {
      const name = tile.getAttribute("data-picture") ?? "";
      const owner = ownerOf(this.visit, name);
      const animal = [owner, t(`picture.${name}`)].filter(Boolean).join(", ");
      setClasses(tile, { taken: isTaken(name) });
      // For all tiles and for good, or one would grow as its child sits down.
      if (owner) this.element.classList.add("named");
      draw(tile.children[1], [owner], () => [owner && nameTag(owner)]);
      setAttribute(tile, "aria-label", isTaken(name) ? t("child.picker.taken", { animal }) : animal);
    }
  }

  fit() {
    const { clientWidth: width, clientHeight: height, childElementCount: count } = this.element;
    const sizes = Array.from({ length: count }, (_, n) =>
      Math.min(width / (n + 1), height / Math.ceil(count / (n + 1))),
    );
    this.element.style.setProperty(
      "--tile",
      `${Math.floor(Math.min(MAX_TILE, Math.max(0, ...sizes)) - 0.5)}px`,
    );
  }

  close() {
    this.resizes.disconnect();
    clearInterval(this.timer);
  }
}

/** @param {string} action @param {string} iconName @param {string} label @param {() => void} onclick */
const extraTile = (action, iconName, label, onclick) =>
  el(
    "button",
    { type: "button", class: "tile extra", "data-action": action, "aria-label": label, onclick },
    icon(iconName),
  );

/**
 * Puts a question about one animal in place of the picker, to which "Pick another" leads back.
 * @param {HTMLElement} screen
 * @param {string} name the animal
 * @param {HTMLElement[]} answers the last is the likeliest
 * @param {...import("../../shared/dom.js").Child} question
 */
function ask(screen, name, answers, ...question) {
  const picker = [...screen.children];
  const no = bigButton("no", "arrow-left", t("child.picker.another"), () => {
    screen.replaceChildren(...picker);
    /** @type {HTMLElement | null} */ (screen.querySelector(`[data-picture="${name}"]`))?.focus();
  });
  screen.replaceChildren(
    el("div", { class: "confirm" }, ...question, el("div", { class: "row" }, no, ...answers)),
  );
  answers[answers.length - 1].focus();
}

/** @param {Door} door @param {...string} states */
const inState = (door, ...states) =>
  door.pictures.filter(({ state }) => states.includes(state)).map(({ picture }) => picture);

/** Those who last shared a screen with this child and have not sat down yet, if this screen has room for them.
 * @param {Visit} visit @param {string} animal */
function usualFriends({ door, party }, animal) {
  if (!door || door.locked) return [];
  const usual = door.pictures.find(({ picture }) => picture === animal)?.shares_with ?? [];
  const friends = usual.filter((friend) => inState(door, "waiting").includes(friend));
  return friends.length < party.glass.room || gameOf(door).passedRound ? friends : [];
}

/** @param {Visit} visit @param {(() => void) | null} back null for the tablet's first child @returns {Screen} */
export function seatPicker(visit, back) {
  /** @param {string} name */
  function stateOf(name) {
    if (visit.party.parted.has(name)) return "waiting";
    return name === visit.justTaken
      ? "taken"
      : visit.door?.pictures.find(({ picture }) => picture === name)?.state;
  }
  const tiles = new Tiles(visit, confirm);
  /** @type {boolean | null} */
  let laidLocked = null;
  const words = back ? t("child.picker.friend") : t("child.picker.title");
  const title = heading(
    icon(back ? "person-plus" : "hand"),
    visit.justTaken ? t("child.picker.just_taken") : words,
  );
  const openCorner = () => visit.openCorner().then(() => visit.knock());
  const top = back
    ? el("header", {}, smallButton("back", "arrow-left", t("child.back"), back), title)
    : el("header", {}, title, smallButton("corner", "clock", t("child.corner.open"), openCorner));
  speak(words);
  const element = screenElement("picker", top, tiles.element);

  /** @param {string} name */
  function confirm(name) {
    cue("choose");
    const state = stateOf(name);
    const input = el("input", {
      id: "name",
      maxlength: MAX_NAME_LENGTH,
      autocomplete: "off",
      spellcheck: "false",
    });
    const join = () => visit.join(name, input.value.trim(), state === "free");
    input.addEventListener("keydown", (event) => event.key === "Enter" && join());
    const yes = bigButton("yes", "check", t("child.picker.yes"), join);
    const friends = back || state !== "waiting" ? [] : usualFriends(visit, name);
    const all = el("span", { class: "all-of-us" }, ...[name, ...friends].map((each) => picture(each)));
    const together = bigButton("together", all, t("child.picker.together"), () =>
      visit.join(name, "", false, friends),
    );
    const hero = el("div", { class: "hero" }, avatar({ picture: name }));
    if (state === "taken") hero.append(el("span", { class: "mark" }, icon("lock")));
    const detail =
      state === "free"
        ? el("label", {}, t("child.picker.name"), input)
        : state === "taken" && el("p", {}, t("child.picker.will_ask"));
    ask(element, name, friends.length ? [yes, together] : [yes], hero, headingOf(visit, name), detail);
  }

  /** @param {Door} door @param {boolean} all */
  function lay(door, all) {
    const here = visit.party.seats.map(({ ticket }) => ticket.picture);
    const known = door.listed || door.locked ? inState(door, "waiting", "taken") : inState(door, "waiting");
    const others = door.locked
      ? []
      : door.pictures.map(({ picture }) => picture).filter((name) => !known.includes(name));
    const short = door.listed && !all && others.length > 0 && known.length > 0;
    const more = () => {
      lay(door, true);
      update();
      title.focus();
    };
    tiles.lay(
      [...known, ...(short ? [] : others)].filter((name) => !here.includes(name)),
      short && extraTile("more", "plus", t("child.picker.more"), more),
    );
  }

  function update() {
    if (visit.door && visit.door.locked !== laidLocked) {
      laidLocked = visit.door.locked;
      lay(visit.door, false);
    }
    tiles.label((name) => stateOf(name) === "taken");
  }

  if (back) visit.knock();
  return { element, update, close: () => tiles.close() };
}

/** @param {Visit} visit @param {import("../net/seat.js").Seat} seat @param {() => void} back @returns {Screen} */
export function besidePicker(visit, seat, back) {
  /** @param {string | null} name */
  function choose(name) {
    cue("choose");
    seat.complaint = null;
    seat.link.send({ type: "beside", picture: name });
    back();
  }
  const tiles = new Tiles(visit, choose);
  const blank = el("span", { class: "blank" }, icon("question"));
  const sign = el("div", { class: "wish" }, seat.you && avatar(seat.you), icon("heart"), blank);
  const title = heading(t("child.picker.beside"));
  const top = el("header", {}, smallButton("back", "arrow-left", t("child.back"), back), title);

  function lay() {
    const { door } = visit;
    if (!door) return draw(tiles.element, "unreachable", () => [el("p", {}, t("child.notice.unreachable"))]);
    tiles.lay(
      [...inState(door, "taken"), ...inState(door, "waiting")].filter((name) => name !== seat.me?.picture),
      extraTile("nobody", "cross", t("child.picker.nobody"), () => choose(null)),
    );
  }
  visit.knock().then(inTheseWords(lay));
  return { element: screenElement("picker", top, sign, tiles.element), close: () => tiles.close() };
}
