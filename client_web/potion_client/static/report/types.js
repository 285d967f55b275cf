// The shape of report.json.

/**
 * @typedef {object} Figures
 * @property {number} attempts
 * @property {number} right
 * @property {number} wrong
 * @property {Record<string, number>} wrong_by_kind
 * @property {number} missed
 * @property {number} after_glow
 * @property {number | null} median_ms
 * @property {number | null} slow_median_ms
 */

/** @typedef {Figures & {number: number}} NumberFigures */
/** @typedef {Figures & {lesson: number}} LessonFigures */
/** @typedef {Figures & {name: string, points: number, brewed: number, late: number, numbers: NumberFigures[]}} Standing */
/** @typedef {Standing & {bonds: {number: number, cards: number[], times: number}[], lessons: LessonFigures[]}} Results */
/** @typedef {Results & {ids: number[], pictures: string[]}} Learner a child or a pair */
/** @typedef {{id: number, lesson: number, number: number, started_at: number, tables: number[], covered: boolean}} Round */

/**
 * @typedef {object} Report
 * @property {string} code
 * @property {string} name
 * @property {{kind: string, text: string}[]} findings
 * @property {Standing} everyone
 * @property {(Results & {id: number, picture: string})[]} players
 * @property {Learner[]} pairs
 * @property {{table: number | null, numbers: number[], message: string}[]} practice
 * @property {Record<number, number[]>} tables
 * @property {{id: number, started_at: number}[]} lessons
 * @property {Round[]} rounds
 */

export {};
