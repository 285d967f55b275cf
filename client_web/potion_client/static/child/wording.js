// The languages of the children at this screen. Each is loaded when it is first wanted, and no other is.

import { fetchCatalogue } from "../shared/text.js";

const SECTIONS = ["common", "picture", "child"];
const RETRY_MS = 1500;

export class Wording {
  /** @param {() => void} loaded */
  constructor(loaded) {
    this.loaded = loaded;
    /** Null while it is on its way. @type {Map<string | null, import("../shared/text.js").Catalogue | null>} */
    this.catalogues = new Map();
  }

  /** @param {string | null | undefined} language null follows the browser, and undefined is not known yet */
  of(language) {
    if (language === undefined) return null;
    if (!this.catalogues.has(language)) this.load(language);
    return this.catalogues.get(language) ?? null;
  }

  /** @param {string | null} language */
  async load(language) {
    this.catalogues.set(language, null);
    try {
      const catalogue = await fetchCatalogue(SECTIONS, language);
      this.catalogues.set(language, catalogue).set(catalogue.language, catalogue);
      this.loaded();
    } catch {
      setTimeout(() => this.load(language), RETRY_MS);
    }
  }
}
