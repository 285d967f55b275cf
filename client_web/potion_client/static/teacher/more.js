// The settings that most lessons leave alone.

import { MINUTE_MS } from "../shared/lesson.js";
import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { changeRule, changeTableSize } from "./class-settings.js";
import { openDecks } from "./deck.js";
import { openDialog } from "./dialogs.js";
import { pairsOnlySwitch } from "./level-picker.js";
import { playsThrees } from "./levels.js";
import { claimOptions, faceOptions, languageOptions, speedOptions } from "./options.js";
import { briskSwitch, changeBrisk, changePace } from "./pace.js";
import { changeSettings } from "./room.js";
import { isOwnTeacher } from "./stand-in.js";
import { button, hint, menu, numbers, seconds, section, toggle } from "./widgets.js";

/** @typedef {import("../shared/messages.js").TeacherView} Room */
/** @typedef {import("../shared/messages.js").ServerInfo} Server */
/** @typedef {Room["settings"]} Settings */

/** @type {Settings["bots"]} */
const STRENGTHS = ["gentle", "steady", "sharp"];
const BOT_PLACES = [0, 1, 2];
// More than the time between two frames, for which the routine runs on unseen.
const LEAST_LEFT_MS = 30_000;

export const openMore = () =>
  openDialog((room, server) => ({
    title: t(room.routine ? "teacher.routine.name" : "teacher.more.open"),
    wide: !room.routine,
    body: room.routine ? inTheRoutine(room, server) : allSettings(room, server),
  }));

/**
 * @param {Room} room
 * @param {Server} server
 */
const allSettings = (room, server) => [
  h(
    "div",
    { class: "columns" },
    round(room),
    tables(room),
    section(
      t("teacher.more.tablets"),
      tablets(room.settings, server),
      tick(room.settings, "children_start", t("teacher.more.children_start")),
      tick(room.settings, "warm_up", t("teacher.more.warm_up")),
    ),
  ),
  hint(t("teacher.more.when")),
];

/**
 * Only the settings that the routine heeds.
 * @param {Room} room
 * @param {Server} server
 */
const inTheRoutine = (room, server) => [
  routineLength(room),
  room.routine?.stage === "warm_up" && tableSize(room),
  tablets(room.settings, server),
  hint(t("teacher.routine.settings")),
];

/**
 * @param {Settings} settings
 * @param {keyof Settings} name
 * @param {string} label
 * @param {[unknown, string][]} options
 */
const pick = (settings, name, label, options) =>
  menu(label, options, settings[name], (value) => changeSettings({ [name]: value }));

/**
 * @param {Settings} settings
 * @param {"glow" | "shuffle" | "sound" | "hide_scores" | "children_start" | "warm_up"} name
 * @param {string} label
 */
const tick = (settings, name, label) => toggle(label, settings[name], (on) => changeSettings({ [name]: on }));

const duration = (/** @type {number} */ ms) =>
  ms % MINUTE_MS ? seconds(ms) : t("teacher.minutes", { count: ms / MINUTE_MS });

/** A length that has already passed would end every race at once. */
function routineLength(/** @type {Room} */ { settings, routine }) {
  const usual = [5, 8, 10, 12, 15, 20, 30].map((minutes) => minutes * MINUTE_MS);
  const present = settings.routine_ms;
  const passedMs = routine && routine.stage !== "finale" ? present - routine.left_ms : 0;
  /** @type {[number, string, boolean][]} */
  const lengths = numbers(usual, present, duration).map(([ms, text]) => [
    ms,
    text,
    ms !== present && ms < passedMs + LEAST_LEFT_MS,
  ]);
  return menu(t("teacher.routine.length"), lengths, present, (routine_ms) => changeSettings({ routine_ms }));
}

/** @param {Room} room */
function round(room) {
  const { settings } = room;
  const limits = [2, 3, 5, 10, 15, 20, 30].map((minutes) => minutes * MINUTE_MS);
  const floorTimes = numbers([5000, 8000, 10000, 15000], settings.floor_ms, seconds);
  return section(
    t("teacher.more.round"),
    settings.deck
      ? tick(settings, "shuffle", t("teacher.more.shuffle"))
      : pick(settings, "potions", t("teacher.more.potions"), [
          [null, t(`teacher.more.usual_potions.${settings.game}`)],
          ...numbers([3, 6, 9, 12, 18, 24, 30, 40, 60], settings.potions, String),
        ]),
    pick(settings, "time_limit_ms", t("teacher.more.time_limit"), [
      [null, t("teacher.more.no_limit")],
      ...numbers(limits, settings.time_limit_ms, duration),
    ]),
    menu(t("teacher.speed.label"), speedOptions(settings.deal_every_ms), settings.deal_every_ms, (ms) =>
      changePace(room, { deal_every_ms: ms, brisk: settings.brisk }),
    ),
    briskSwitch(settings, (brisk) => changeBrisk(room, brisk)),
    menu(t("teacher.more.claim"), claimOptions(), settings.claim, (claim) =>
      changeRule(room, "claim", claim),
    ),
    settings.claim === "call" && pick(settings, "floor_ms", t("teacher.more.floor"), floorTimes),
    tick(settings, "glow", t("teacher.more.glow")),
  );
}

/** @param {Room} room */
function tableSize(room) {
  const { settings } = room;
  /** @type {[Settings["table_size"], string][]} */
  const sizes = [
    ["auto", t("teacher.more.auto_size")],
    [null, t("teacher.more.everyone")],
    ...numbers([2, 3, 4, 5, 6, 8, 10], settings.table_size, String),
  ];
  return menu(t("teacher.more.table_size"), sizes, settings.table_size, (size) =>
    changeTableSize(room, size),
  );
}

/** @param {Room} room */
function tables(room) {
  const { settings } = room;
  /** @type {[Settings["bots"][0] | null, string][]} */
  const strengths = STRENGTHS.map((strength) => [strength, t(`picture.robot-${strength}`)]);
  const botMenu = (/** @type {number} */ place) =>
    menu(
      t("teacher.more.bot", { number: place + 1 }),
      [[null, t("teacher.more.no_bot")], ...strengths],
      settings.bots[place] ?? null,
      (strength) => {
        const bots = [...settings.bots];
        bots.splice(place, 1, ...(strength ? [strength] : []));
        changeSettings({ bots });
      },
    );
  return section(
    t("teacher.more.tables"),
    tableSize(room),
    BOT_PLACES.slice(0, settings.bots.length + 1).map(botMenu),
    (isOwnTeacher() || playsThrees(room)) && h("h3", {}, t("teacher.more.deck")),
    playsThrees(room) && pairsOnlySwitch(settings.pairs_only, (pairs_only) => changeSettings({ pairs_only })),
    isOwnTeacher() && button(t("teacher.deck.title"), openDecks, { icon: "upload" }),
    h("h3", {}, t("teacher.routine.name")),
    routineLength(room),
  );
}

/**
 * @param {Settings} settings
 * @param {Server} server
 */
function tablets(settings, server) {
  return [
    pick(settings, "faces", t("teacher.more.faces"), faceOptions()),
    pick(settings, "language", t("teacher.more.language"), [
      [null, t("teacher.more.own_language")],
      ...languageOptions(server),
    ]),
    tick(settings, "sound", t("teacher.more.sound")),
    tick(settings, "hide_scores", t("teacher.more.hide_scores")),
    hint(t("teacher.more.corner")),
  ];
}
