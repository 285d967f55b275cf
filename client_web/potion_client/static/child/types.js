// The messages of docs/protocol.md, for the type checker. No page loads this file.

/**
 * @typedef {{id: number, place: number, value: number | null, colour: string | null}} Card
 * @typedef {{id: number, place: number, number: number, count: number, colour: string | null,
 *   points: number}} Potion
 * @typedef {{name: string, picture: string}} Child
 * @typedef {Child & {id: number, partner: Child | null, bot: string | null, score: number, rank: number,
 *   won: {number: number, colour: string | null}[], muted: boolean, connected: boolean}} Player
 * @typedef {{n: number, player: number, potion: Potion, cards: Card[]}} Brew
 * @typedef {{n: number, kind: string, number: number, winner: number,
 *   rivals: {player: number, gap_ms: number, close: boolean}[]}} Race
 * @typedef {{language: string | null, faces: "both" | "numerals" | "dots", sound: boolean,
 *   children_start: boolean}} Options
 * @typedef {{colour: boolean, faces: Options["faces"]}} Look
 * @typedef {{reason: string, number: number, potion: Potion | null, cards: Card[]}} Mistake
 */

/**
 * @typedef {{version: number, at: number, phase: "lobby" | "playing" | "paused" | "over", table: number,
 *   round: number | string | null, game: "fast" | "slow", colour: boolean, claim: "shout" | "call",
 *   options: Options, potions: Potion[], cards: Card[], players: Player[], cards_left: number,
 *   potions_left: number, potions_total: number, brews: Brew[], races: Race[], glow: number[], held: boolean,
 *   unmute_in_ms: number | null, time_left_ms: number | null, floor: number | null,
 *   call: {number: number, potion: number | null, left_ms: number, total_ms: number} | null,
 *   turn: number | null, turning_back: boolean, ended: string | null}} View
 * @typedef {Child & {player: number, beside: string | null, pending: string | null, brewed: number,
 *   late: number, tries: number, found: {number: number, values: number[], late: boolean}[],
 *   mistake: Mistake | null}} You
 * @typedef {{type: string, id?: string, number?: number, cards?: number[], seen?: number, potion?: number,
 *   at?: number, card?: number}} Move
 * @typedef {{id: string, result: string, reason?: string}} Verdict
 * @typedef {{lesson: number, locked: boolean, listed: boolean, game: string, options: Options,
 *   pictures: {picture: string, state: "free" | "waiting" | "taken"}[]}} Door
 */

export {};
