// What a browser remembers. Storage can be blocked or full; then things last until the page closes.

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[area].getItem(`potion-rush:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value null forgets */
    set(key, value) {
      try {
        if (value === null) window[area].removeItem(`potion-rush:${key}`);
        else window[area].setItem(`potion-rush:${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const deviceStore = store("localStorage");
export const tabStore = store("sessionStorage");

// The child's page writes these, and the teacher's reads them.
export const ticketsKey = (/** @type {string} */ code) => `room:${code}`;
export const fromTeacherKey = (/** @type {string} */ code) => `from-teacher:${code}`;
