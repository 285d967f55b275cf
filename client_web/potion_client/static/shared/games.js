// What differs between the games, as far as the pages care. Their rules are the server's.

/**
 * @typedef {object} Game
 * @property {"fast" | "slow"} hand what turns a child's taps into moves
 * @property {boolean} racing whether all play at once, or else take turns
 * @property {boolean} hasDealer whether cards come one by one, at the teacher's word or by a timer
 * @property {boolean} passedRound whether children who share a screen have one table, and not a pane each
 * @property {boolean} faceDown whether cards lie hidden, so that their places must be remembered
 * @property {number} usualCards how many places form the middle block of the table
 */

/** @type {Record<string, Game>} */
export const GAMES = {
  fast: { hand: "fast", racing: true, hasDealer: true, passedRound: false, faceDown: false, usualCards: 12 },
  slow: { hand: "slow", racing: false, hasDealer: false, passedRound: true, faceDown: true, usualCards: 16 },
};

export const inRound = (/** @type {{phase: string}} */ { phase }) =>
  phase === "playing" || phase === "paused";

/** The rules of the round in play, or else of the one that a start would begin.
 * @param {import("./messages.js").TableView} view @returns {import("./messages.js").NextRound} */
export function rulesAhead(view) {
  const { game, colour, claim, recipes, even } = view;
  return inRound(view) ? { game, colour, claim, recipes, even } : view.next_round;
}

export const gameOf = (/** @type {{game: string}} */ { game }) => GAMES[game];
