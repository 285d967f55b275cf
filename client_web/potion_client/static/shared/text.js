// The text catalogue of the page's language.

import { withTimeout } from "./timeout.js";

const TIMEOUT_MS = 15_000;

/** @type {Record<string, string | Record<string, string>>} */
let entries = {};
let plurals = new Intl.PluralRules("en");

/**
 * @param {string[]} sections the key prefixes that this page uses, such as `["common", "child"]`
 * @param {string | null} [chosen] the teacher's choice; without one the browser's language is used
 */
export async function loadTexts(sections, chosen) {
  const catalogue = await fetchTexts(sections, chosen);
  entries = catalogue.entries;
  plurals = new Intl.PluralRules(catalogue.language);
  document.documentElement.lang = catalogue.language;
}

/** For a part of the page that is loaded when it is needed. @param {string} section */
export async function addTexts(section) {
  // If the language changes meanwhile, these go with the old one's.
  const into = entries;
  if (Object.keys(into).some((key) => key.startsWith(`${section}.`))) return;
  Object.assign(into, (await fetchTexts([section], language())).entries);
}

/** @param {string[]} sections @param {string | null} [chosen] */
function fetchTexts(sections, chosen) {
  const query = new URLSearchParams({ sections: sections.join(","), language: chosen ?? "" });
  return withTimeout(TIMEOUT_MS, async (signal) => {
    const response = await fetch(`/texts?${query}`, { signal });
    if (!response.ok) throw new Error(`The catalogue did not load: ${response.status}`);
    return response.json();
  });
}

export const language = () => document.documentElement.lang;

/**
 * The entry with its `{placeholders}` filled. An entry with plural forms is chosen by `values.count`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = entries[key];
  if (entry === undefined) throw new Error(`No text for ${key}`);
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
