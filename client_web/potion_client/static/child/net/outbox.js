// A seat's moves that await their verdicts. They survive a reload, to be sent again.

import { tabStore } from "../../shared/store.js";

/** @typedef {Extract<import("../../shared/messages.js").FromTablet, {id: string}>} Numbered */
/** @template M @typedef {M extends unknown ? Omit<M, "id"> : never} WithoutId */
/** @typedef {WithoutId<Numbered>} Move as a hand makes it */
/** @typedef {{move: Numbered, round: import("../../shared/messages.js").TableView["round"]}} Sent */

// Random for each page load, so that no id comes twice even when storage is lost.
const ID_PREFIX = Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
let movesMade = 0;

export class Outbox {
  /** @param {string} code @param {number} player */
  constructor(code, player) {
    this.key = `moves:${code}:${player}`;
    const stored = tabStore.get(this.key);
    /** @type {Sent[]} */
    this.sent = Array.isArray(stored) ? stored.filter((sent) => sent?.move) : [];
  }

  /** @param {Omit<Sent, "move"> & {move: Move}} sent @returns {Numbered} */
  add(sent) {
    const move = { ...sent.move, id: `${ID_PREFIX}-${(movesMade++).toString(36)}` };
    this.keep([...this.sent, { ...sent, move }]);
    return move;
  }

  /** Undefined for a verdict heard before. @param {string} id */
  answer(id) {
    const answered = this.sent.find(({ move }) => move.id === id);
    this.keep(this.sent.filter((sent) => sent !== answered));
    return answered;
  }

  /** Card ids start again each round, so a flip from another round would hit a stranger.
   * @param {Sent["round"]} round */
  keepRound(round) {
    if (this.sent.length) this.keep(this.sent.filter((sent) => sent.round === round));
  }

  /** @param {Sent[]} sent */
  keep(sent) {
    this.sent = sent;
    tabStore.set(this.key, sent.length ? sent : null);
  }
}
