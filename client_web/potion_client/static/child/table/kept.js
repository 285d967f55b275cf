// A child may finish their sum: what a friend's brew takes stays on screen while they hold a card.

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("./state.js").View} View */
/** @typedef {Pick<View, "potions" | "cards">} Pieces */
/**
 * @typedef {object} Keeping
 * @property {readonly View[]} views the earlier ones that its pieces come from, oldest first
 * @property {number} sinceMs
 * @property {number} changedMs when it last lost a piece that the child may have wanted
 * @property {number} untilMs
 */
/** @typedef {Pieces & Keeping} Kept */

export const FINISH_MS = 5000;
// However many brews follow, the server credits a view for only 20 seconds.
const LONGEST_MS = 15_000;

/** @param {readonly {id: number}[]} pieces @param {{id: number}} piece */
export const holds = (pieces, piece) => pieces.some(({ id }) => id === piece.id);

/** @param {View} view @param {{id: number}} potion */
export const brewerOf = (view, potion) => view.brews.find((brew) => brew.potion.id === potion.id)?.player;

/** What to keep now that the state's view has replaced `before`.
 * @param {TableState} state @param {View} before @param {number} nowMs @returns {Kept | null} */
export function keptAfter({ view, shown, kept, chosen, player }, before, nowMs) {
  const lostPotion = shown.potions.some(
    (potion) =>
      holds(before.potions, potion) && !holds(view.potions, potion) && brewerOf(view, potion) !== player,
  );
  if (!kept && !(lostPotion && chosen.length && view.claim === "shout")) return null;
  const lostCard = chosen.some((card) => holds(before.cards, card) && !holds(view.cards, card));
  const sinceMs = kept?.sinceMs ?? nowMs;
  const changedMs = kept && !lostPotion && !lostCard ? kept.changedMs : nowMs;
  const untilMs = Math.min(changedMs + FINISH_MS, sinceMs + LONGEST_MS);
  const views = [...(kept?.views ?? []), before];
  return { potions: shown.potions, cards: shown.cards, views, sinceMs, changedMs, untilMs };
}

/** A card that is dealt meanwhile shows at once, unless a kept one lies in its place.
 * @param {View} view @param {Kept | null} kept @returns {Pieces} */
export function piecesToShow(view, kept) {
  if (!kept) return view;
  const dealt = view.cards.filter((card) => !kept.cards.some(({ place }) => place === card.place));
  return { potions: kept.potions, cards: [...kept.cards, ...dealt] };
}

/** The potion that waits behind a kept one, if the cards in hand could still brew it.
 * @param {TableState} state @param {number} place */
export function potionBehind({ view, shown, chosen }, place) {
  if (view.phase === "over" || !chosen.every((card) => holds(view.cards, card))) return undefined;
  return view.potions.find((potion) => potion.place === place && !holds(shown.potions, potion));
}

/** The view to judge a claim on: the newest in which it could have been made.
 * @param {readonly View[]} views @param {{id: number}} potion @param {readonly {id: number}[]} cards */
export function viewOfClaim(views, potion, cards) {
  const open = views.filter((view) => view.phase !== "over" && holds(view.potions, potion)).reverse();
  return open.find((view) => cards.every((card) => holds(view.cards, card))) ?? open[0] ?? views[0];
}
