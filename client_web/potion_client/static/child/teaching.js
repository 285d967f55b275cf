// What each child has been taught on this tablet, and when to teach the rest.
// A recipe is taught between rounds if there is time, or else as its round begins, until the others are
// playing. One that is left over then is taught when the child reaches for its potion.
// What a warm-up's task needs is taught just before it. A cork has no time for that.

import { gameOf, inRound, rulesAhead } from "../shared/games.js";
import { recipeName } from "../shared/recipe-art.js";
import { deviceStore, tabStore } from "../shared/store.js";
import { TASK_RULES } from "./net/stand-in.js";
import { GAME_SCENES, RECIPE_SCENES } from "./tutorial-scenes.js";
import { tutorialScreen } from "./tutorial.js";

/** @typedef {import("./net/seat.js").Seat} Seat */
/** @typedef {import("../shared/messages.js").TableView} View */
/** @typedef {import("./pane.js").Choice} Choice */

// For a child whose class plays with other taps than a task's.
const TASK_TAPS = "task";
// A recipe whose lesson was closed unseen. It comes again only when the child needs it.
const PUT_OFF = "put-off";

/** By child, since a school's tablets go from one to the next. @param {Seat} seat @param {string} topic */
const keyOf = ({ code, player, ticket }, topic) => `taught:${code}:${player}:${ticket.picture}:${topic}`;

/** @param {View} view */
function gameTopic(view) {
  const rules = rulesAhead(view);
  return `${gameOf(rules).racing ? rules.claim : rules.game}${rules.colour ? ":colour" : ""}`;
}

/** Those of the potions on the table first. @param {View} view */
const recipesAhead = (view) =>
  [...new Set([...(inRound(view) ? view.potions.map(recipeName) : []), ...rulesAhead(view).recipes])].filter(
    (recipe) => recipe in RECIPE_SCENES,
  );

/** @param {Seat} seat */
const taughtIn = ({ code, player }) => `taught-in:${code}:${player}`;

export class Teaching {
  /** @param {{present: Seat[]}} company all of whom watch @param {boolean} knowsAll as the teacher does
   * @param {() => void} redraw */
  constructor(company, knowsAll, redraw) {
    this.company = company;
    this.knowsAll = knowsAll;
    this.redraw = redraw;
    /** The recipe that a child has reached for. @type {string | null} */
    this.asked = null;
    /** The last round in which a child at another tablet had the turn. @type {unknown} */
    this.turnsBegunIn = null;
    /** What has to be taught before a task. @type {{seat: Seat, n: number | null, topics: string[]} | null} */
    this.forTask = null;
    this.finished = 0;
  }

  /** @param {string} topic @param {Seat[]} seats */
  isNew(topic, seats = this.company.present) {
    return !this.knowsAll && seats.some((seat) => !deviceStore.get(keyOf(seat, topic)));
  }

  /** New, or put off. @param {string} topic @param {Seat[]} seats */
  isUntaught(topic, seats = this.company.present) {
    return !this.knowsAll && seats.some((seat) => deviceStore.get(keyOf(seat, topic)) !== true);
  }

  /** @param {string[]} topics */
  note(topics) {
    for (const seat of this.company.present)
      for (const topic of topics) deviceStore.set(keyOf(seat, topic), true);
  }

  /** @param {string[]} recipes */
  putOff(recipes) {
    for (const seat of this.company.present)
      for (const recipe of recipes)
        if (this.isNew(recipe, [seat])) deviceStore.set(keyOf(seat, recipe), PUT_OFF);
  }

  /** @param {Seat} seat @param {View} view */
  gameIsNew(seat, view) {
    return this.isNew(gameTopic(view), [seat]);
  }

  /** @param {View} view @param {Seat[]} [seats] */
  newRecipes(view, seats) {
    return recipesAhead(view).filter((recipe) => this.isNew(recipe, seats));
  }

  /** @param {View} view */
  hasTurn(view) {
    return this.company.present.some(({ player }) => player === view.turn);
  }

  /** @param {Seat} seat @param {View} view @param {() => void} leave
   * @param {"first" | "again" | "latecomer"} occasion a latecomer gets one scene; "again" has the recipes too
   * @returns {Choice} */
  game(seat, view, leave, occasion) {
    const [rules, recipes] = [rulesAhead(view), recipesAhead(view)];
    const scenes = GAME_SCENES[gameOf(rules).hand].slice(0, occasion === "latecomer" ? 1 : undefined);
    if (occasion === "again") scenes.push(...recipes.map((recipe) => RECIPE_SCENES[recipe]));
    const finish = (/** @type {boolean} */ skipped) => {
      this.note([gameTopic(view)]);
      if (skipped) this.putOff(recipes);
      else if (occasion === "again") this.note(recipes);
      leave();
    };
    const identity = [occasion, gameTopic(view)];
    return [identity, () => tutorialScreen(seat, scenes, this.redraw, { finish })];
  }

  /** It is the same screen before a round and in it, so that a start cuts no scene short.
   * @param {Seat} seat @param {View} view @param {string[]} recipes @param {() => void} leave
   * @returns {Choice} */
  recipes(seat, view, recipes, leave) {
    const finish = (/** @type {boolean} */ skipped) => {
      if (this.asked) this.note(recipes);
      else if (skipped) this.putOff(recipes);
      if (seat.view && inRound(seat.view)) tabStore.set(taughtIn(seat), seat.view?.round);
      this.asked = null;
      this.finished++;
      leave();
    };
    /** @type {import("./tutorial.js").Course} */
    const course = {
      finish,
      tried: ({ potion }) => this.note([recipeName(potion)]),
      hurried: () => Boolean(seat.view && this.othersPlay(seat.view)),
    };
    const scenes = recipes.map((recipe) => RECIPE_SCENES[recipe]);
    const identity = ["recipes", gameTopic(view), this.finished];
    return [identity, () => tutorialScreen(seat, scenes, this.redraw, course)];
  }

  /** Whether something has to be taught before this task. @param {Seat} seat
   * @param {import("../shared/messages.js").TaskView} task */
  reachTask(seat, { n, potion, paused }) {
    const recipe = potion ? recipeName(potion) : "";
    const tapsAreNew = [TASK_TAPS, "shout", "shout:colour"].every((topic) => this.isNew(topic, [seat]));
    const recipeIsNew = recipe in RECIPE_SCENES && this.isUntaught(recipe, [seat]);
    const topics = [...(tapsAreNew ? [TASK_TAPS] : []), ...(recipeIsNew ? [recipe] : [])];
    this.forTask = topics.length && !paused ? { seat, n, topics } : null;
    return this.forTask !== null;
  }

  /** The screen that teaches it, for as long as that task waits. @returns {Choice | null} */
  beforeTask() {
    if (!this.forTask) return null;
    const { seat, n } = this.forTask;
    const waits = seat.task?.n === n && !seat.task.paused && this.company.present.includes(seat);
    return waits ? this.taskLesson(this.forTask) : (this.forTask = null);
  }

  /** The same screen, if a round has begun while it is up. No other lesson follows it unasked.
   * @param {Seat} seat @param {View} view @param {boolean} isUp @returns {Choice | null} */
  runningOn(seat, view, isUp) {
    if (!this.forTask || !isUp || view.phase !== "playing") return (this.forTask = null);
    if (tabStore.get(taughtIn(seat)) !== seat.view?.round) tabStore.set(taughtIn(seat), seat.view?.round);
    return this.taskLesson(this.forTask);
  }

  /** @param {NonNullable<Teaching["forTask"]>} forTask @returns {Choice} */
  taskLesson({ seat, n, topics }) {
    const scenes = topics.map((topic) => RECIPE_SCENES[topic] ?? GAME_SCENES.fast[0]);
    /** @type {import("./tutorial.js").Course} */
    const course = {
      finish: (skipped) => {
        if (skipped) this.note(topics);
        this.forTask = null;
        this.redraw();
      },
      rules: TASK_RULES,
      tried: (scene) => this.note([topics[scenes.indexOf(scene)]]),
      hurried: () => Boolean(seat.view && inRound(seat.view)),
    };
    return [["before-task", n], () => tutorialScreen(seat, scenes, this.redraw, course)];
  }

  /** @param {View} view */
  othersPlay(view) {
    const awaited = this.turnsBegunIn === view.round && this.hasTurn(view);
    return inRound(view) && (view.brews.length > 0 || view.floor !== null || awaited);
  }

  /** Friends who join the tablet later are taught together, as the round begins.
   * @param {Seat} seat @param {View} view */
  dueBetweenRounds(seat, view) {
    this.asked = null;
    return this.newRecipes(view, [seat]);
  }

  /** The recipes to teach now, in a round. @param {Seat} seat @param {View} view */
  dueInRound(seat, view) {
    if (view.turn !== null && !this.hasTurn(view)) this.turnsBegunIn = view.round;
    if (view.phase !== "playing") this.asked = null;
    if (this.asked) return [this.asked];
    return view.phase === "playing" && tabStore.get(taughtIn(seat)) !== view.round
      ? this.newRecipes(view)
      : [];
  }

  /** Whether this potion's recipe has to be taught first. @param {import("../shared/recipe-art.js").Recipe} potion */
  reachFor(potion) {
    const recipe = recipeName(potion);
    this.asked = recipe in RECIPE_SCENES && this.isUntaught(recipe) ? recipe : null;
    return this.asked !== null;
  }
}
