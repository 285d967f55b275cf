// Text catalogues. A page has one, and children who share a screen can each have another.

import { withTimeout } from "./timeout.js";

/** @typedef {import("./messages.js").Texts & {plurals: Intl.PluralRules}} Catalogue */

const TIMEOUT_MS = 15_000;
// The blocks that Unicode keeps for scripts that run right to left.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @type {Catalogue} */
let ofThePage = { language: "en", direction: "ltr", entries: {}, plurals: new Intl.PluralRules("en") };
let inUse = ofThePage;

/**
 * @param {string[]} sections the key prefixes that this page uses, such as `["common", "child"]`
 * @param {string | null} [chosen] the teacher's choice; without one the browser's language is used
 */
export async function loadTexts(sections, chosen) {
  inUse = ofThePage = await fetchCatalogue(sections, chosen);
  markLanguage(document.documentElement, ofThePage);
}

/** For a part of the page that is loaded when it is needed. @param {string} section */
export async function addTexts(section) {
  // If the language changes meanwhile, these go with the old one's.
  const into = inUse.entries;
  if (Object.keys(into).some((key) => key.startsWith(`${section}.`))) return;
  Object.assign(into, (await fetchCatalogue([section], language())).entries);
}

/** @param {string[]} sections @param {string | null} [chosen] @returns {Promise<Catalogue>} */
export function fetchCatalogue(sections, chosen) {
  const query = new URLSearchParams({ sections: sections.join(","), language: chosen ?? "" });
  return withTimeout(TIMEOUT_MS, async (signal) => {
    const response = await fetch(`/texts?${query}`, { signal });
    if (!response.ok) throw new Error(`The catalogue did not load: ${response.status}`);
    const texts = await response.json();
    return { ...texts, plurals: new Intl.PluralRules(texts.language) };
  });
}

/** @param {HTMLElement} element @param {Catalogue} catalogue */
export function markLanguage(element, { language: lang, direction: dir }) {
  if (element.lang !== lang || element.dir !== dir) Object.assign(element, { lang, dir });
}

/** Until the next call, `t` speaks this one. @param {Catalogue} [catalogue] without one, the page's */
export function useCatalogue(catalogue = ofThePage) {
  inUse = catalogue;
}

/** For work that is done later, when another child's catalogue may be in use.
 * @template {unknown[]} A @param {(...given: A) => void} work @returns {(...given: A) => void} */
export function inTheseWords(work) {
  const catalogue = inUse;
  return (...given) => {
    inUse = catalogue;
    work(...given);
  };
}

export const language = () => inUse.language;

/**
 * The entry with its `{placeholders}` filled. An entry with plural forms is chosen by `values.count`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = inUse.entries[key] ?? ofThePage.entries[key];
  if (entry === undefined) throw new Error(`No text for ${key}`);
  const text =
    typeof entry === "string" ? entry : (entry[inUse.plurals.select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => keptApart(values[name]));
}

/** A name for the middle of a sentence, between the marks that do in text what <bdi> does in markup. */
export const isolate = (/** @type {string} */ name) => `\u2068${name}\u2069`;

/** Where directions meet, a name or a sum keeps its own and leaves the sentence's be.
 * @param {string | number} value */
function keptApart(value) {
  const mixes = typeof value === "string" && (inUse.direction === "rtl" || RIGHT_TO_LEFT.test(value));
  if (!mixes) return String(value);
  // Broken over two lines of a mirrored sentence, a sum would read in the wrong order.
  return isolate(/\p{L}/u.test(value) ? value : value.replaceAll(" ", "\u00a0"));
}
