// Own decks: upload one and see what was read, or take any deck away as a file or as cards to cut out.

import { api } from "../shared/api.js";
import { glyph } from "../shared/board.js";
import { h } from "../shared/redraw.js";
import { isolate, language, t } from "../shared/text.js";
import { changeRule } from "./class-settings.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { levelField, openLevelPicker, ownDeckChoice, pairsOnlySwitch } from "./level-picker.js";
import { AUTO, classLevel, hasThrees, levelsIn, OWN_DECK } from "./levels.js";
import { deleteOwnDeck, ownDeckOf, playLevel, playOwnDeck } from "./own-deck.js";
import { attempt, roomPath, tell } from "./room.js";
import { redraw } from "./state.js";
import { button, fileButton, hint, link, row, section } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("./level-picker.js").Picking} Picking */
/** @typedef {Picking & Required<Pick<Picking, "setPairsOnly">>} DeckPicking */
/** @typedef {import("../shared/messages.js").DeckPreview} DeckPreview */
/** @typedef {(room: Room, reading?: DeckPreview) => Promise<boolean>} UseDeck */

/** The level auto has no one deck, so the first step stands in for it. */
const usualDeck = (/** @type {Room} */ room) =>
  classLevel(room) === AUTO ? levelsIn("step")[0].id : classLevel(room);

export function openDecks() {
  /** @type {string | null} */
  let picked = null;
  /** @type {boolean | null} for the cards that are taken away; what the class plays stays as it is */
  let pairsOnly = null;
  const setPairsOnly = (/** @type {boolean} */ on) => {
    pairsOnly = on;
    redraw();
  };
  const pick = (/** @type {string} */ deck) => {
    picked = deck;
    redraw();
  };
  /** @type {UseDeck} */
  const use = async (room, reading) => {
    const played = playOwnDeck(room, reading);
    if (!(await played)) return false;
    // She may have picked a level to type her cards over. Now it is her own that she will print.
    pick(OWN_DECK);
    tell(t("teacher.deck.used"));
    changeRule(room, "level", OWN_DECK, played);
    return true;
  };
  /** @type {(room: Room) => DeckPicking} */
  const picking = (room) => ({
    title: t("teacher.deck.take"),
    chosen: !picked || (picked === OWN_DECK && !ownDeckOf(room)) ? usualDeck(room) : picked,
    pick,
    first: ownDeckChoice(room),
    pairsOnly: pairsOnly ?? room.settings.pairs_only,
    setPairsOnly,
  });
  openDialog((room) => ({
    title: t("teacher.deck.title"),
    body: [ownDeck(room, use), takeAway(room, picking(room), () => openLevelPicker(picking))],
  }));
}

/**
 * @param {Room} room
 * @param {UseDeck} use
 */
function ownDeck(room, use) {
  const deck = ownDeckOf(room);
  const { deck: inUse, level } = room.settings;
  const read = (/** @type {File} */ file) =>
    attempt(async () => openReading(file.name, await api("POST", "/api/decks/read", file), use));
  const askToDelete = () =>
    confirmFirst(
      {
        title: t("teacher.deck.delete_ask"),
        text: t("teacher.deck.delete_text"),
        action: t("teacher.deck.delete"),
      },
      deleteOwnDeck,
    );
  return section(
    t("teacher.deck.own"),
    deck
      ? h(
          "p",
          {},
          t(inUse ? "teacher.deck.in_use" : "teacher.deck.kept", {
            potions: deck.potions,
            cards: deck.cards,
          }),
        )
      : hint(t("teacher.deck.how")),
    row(
      fileButton(t("teacher.deck.upload"), read),
      inUse && button(t("teacher.deck.stop"), () => playLevel(level), { icon: "undo" }),
      deck &&
        !inUse && [
          button(t("teacher.deck.use"), () => use(room), { icon: "check" }),
          button(t("teacher.deck.delete"), askToDelete, { icon: "trash", kind: "quiet" }),
        ],
    ),
  );
}

/**
 * @param {Room} room
 * @param {DeckPicking} picking
 * @param {() => void} openPicker
 */
function takeAway(room, picking, openPicker) {
  const { chosen, pairsOnly, setPairsOnly } = picking;
  const base = chosen === OWN_DECK ? roomPath("/deck") : `/api/levels/${chosen}/deck`;
  const kept = chosen === OWN_DECK && room.kept_deck ? "&kept=1" : "";
  const pairs = pairsOnly && hasThrees(chosen) ? "&pairs_only=1" : "";
  const address = (/** @type {string} */ format) => `${base}.${format}?language=${language()}${kept}${pairs}`;
  const printing = { icon: "print", target: "_blank" };
  return section(
    t("teacher.deck.take"),
    classLevel(room) === AUTO && hint(t("teacher.deck.no_one_deck")),
    levelField(t("teacher.more.deck"), picking, openPicker),
    hasThrees(chosen) && pairsOnlySwitch(pairsOnly, setPairsOnly),
    row(
      link(t("teacher.deck.xlsx"), address("xlsx"), { icon: "download", download: true }),
      link(t("teacher.deck.csv"), address("csv"), { icon: "download", download: true }),
    ),
    row(
      link(t("teacher.deck.a4"), `${address("html")}&paper=a4`, printing),
      link(t("teacher.deck.letter"), `${address("html")}&paper=letter`, printing),
    ),
  );
}

/**
 * @param {string} fileName
 * @param {DeckPreview} reading
 * @param {UseDeck} use
 */
function openReading(fileName, reading, use) {
  const { deck, has_colours, unbrewable, summary } = reading;
  const coloured = (/** @type {string} */ text, /** @type {{colour?: string | null}} */ { colour }) =>
    has_colours && colour ? `${text}, ${t(`common.colour.${colour}`)}` : text;
  const potions = [...deck.potions]
    .sort((a, b) => a.number - b.number || a.count - b.count)
    .map((potion) => {
      const text = coloured(recipeText(potion), potion);
      const count = potion.points ?? potion.number;
      return count === potion.number ? text : `${text}, ${t("common.points", { count })}`;
    });
  const cards = [...deck.cards]
    .sort((a, b) => a.value - b.value)
    .map((card) => coloured(`${card.value}`, card));
  const close = openDialog((room) => ({
    title: t("teacher.deck.read", { file: isolate(fileName) }),
    wide: true,
    body: [
      h(
        "div",
        { class: unbrewable.length ? "notice" : "notice good" },
        glyph(unbrewable.length ? "warning" : "check"),
        h(
          "ul",
          {},
          summary.map((sentence) => h("li", {}, sentence)),
        ),
      ),
      section(t("common.board.potions"), tally(potions)),
      section(t("common.board.cards"), tally(cards)),
      ownDeckOf(room) && hint(t("teacher.deck.replaces")),
      row(
        button(t("teacher.deck.use"), async () => (await use(room, reading)) && close(), { kind: "primary" }),
        button(t("teacher.cancel"), close),
      ),
    ],
  }));
}

/** @param {import("../shared/messages.js").ReadPotion} potion */
function recipeText({ number, count, op = "add", given = null }) {
  if (op === "add" && given === null) return t("teacher.deck.potion", { number, cards: count });
  return `${given ?? "□"} ${op === "take" ? "−" : "+"} □ = ${number}`;
}

/** Each different line once, with its copies in words: a times sign would join the sum. */
function tally(/** @type {string[]} */ lines) {
  const copies = new Map();
  for (const line of lines) copies.set(line, (copies.get(line) ?? 0) + 1);
  const items = [...copies].map(([line, count]) =>
    h("li", {}, h("strong", {}, line), count > 1 && ` ${t("teacher.deck.copies", { copies: count })}`),
  );
  return h("ul", { class: "tally" }, items);
}
