// Keeps the page in the language that the teacher has chosen, which can change at any time.

import { loadTexts, t } from "../shared/text.js";

const SECTIONS = ["common", "picture", "child"];
const RETRY_MS = 1500;

export class Wording {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** Null follows the browser. @type {string | null} */
    this.wanted = null;
    /** @type {string | null | undefined} */
    this.loaded = undefined;
    this.loading = false;
    this.load();
  }

  get ready() {
    return this.loaded !== undefined;
  }

  /** @param {string | null} language */
  follow(language) {
    this.wanted = language;
    this.load();
  }

  async load() {
    if (this.loading) return;
    this.loading = true;
    while (this.loaded !== this.wanted) {
      const language = this.wanted;
      try {
        await loadTexts(SECTIONS, language);
        this.loaded = language;
        document.title = t("child.title");
        this.changed();
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.loading = false;
  }
}
