// A class list while the teacher checks it: her ticks, corrections and answers, and what they come to.

/** @typedef {import("../shared/messages.js").ListPreview} Preview */
/** @typedef {import("../shared/messages.js").PreviewChild} Child */
/**
 * `typed` is her correction of the name, if she made one.
 * @typedef {import("../shared/messages.js").PreviewRow & {number: number, ticked: boolean, typed?: string}} Line
 */

export class Draft {
  /** @param {Preview} preview */
  constructor(preview) {
    this.preview = preview;
    /** @type {Line[]} */
    this.lines = preview.rows.map((row, index) => ({ ...row, number: index + 1, ticked: !row.left_out }));
    /** @type {Map<Child, Line | null>} which line she says a child is; null for none of them */
    this.answers = new Map();
    /** @type {Set<Child>} */
    this.leaving = new Set();
  }

  addLine() {
    const number = this.lines.length + 1;
    this.lines.push({ name: "", key: "", player: null, left_out: null, number, ticked: true });
  }

  /** The lines that will be saved. */
  get kept() {
    return this.lines.filter((line) => line.ticked && (line.typed ?? line.name).trim());
  }

  /** Which child of the class each kept line is. The other kept lines are new children. */
  get matches() {
    /** @type {Map<Line, Child>} */
    const matches = new Map();
    const { kept } = this;
    for (const child of this.preview.children) {
      const line = kept.find((each) => each.player === child.id) ?? this.answers.get(child);
      if (line && kept.includes(line)) matches.set(line, child);
    }
    // To correct a name to that of a child whom the list seemed to lack is to say that it is that child.
    for (const child of this.preview.children) {
      if (child.removed || this.answers.has(child) || this.hasRow(child)) continue;
      const line = kept.find((each) => each.typed?.trim() === child.name && !matches.has(each));
      if (line) matches.set(line, child);
    }
    return matches;
  }

  /** @param {Child} child */
  hasRow(child) {
    return this.lines.some((line) => line.player === child.id && (line.ticked || !line.left_out));
  }

  /**
   * @param {Line} line
   * @param {Child} [child] whom it is
   */
  nameOf(line, child) {
    return line.typed ?? (child?.renamed ? child.name : line.name);
  }

  /**
   * The lines that could still be this child's.
   * @param {Child} child
   * @param {Map<Line, Child>} matches
   */
  choicesFor(child, matches) {
    const free = this.kept.filter((line) => (matches.get(line) ?? child) === child);
    return child.maybe.length ? free.filter((line) => child.maybe.includes(line.number - 1)) : free;
  }

  /** Where things stand. `asked` are children whom only she can place, and `missing` those on no kept line. */
  get outcome() {
    const { matches, kept } = this;
    const placed = new Set(matches.values());
    const asked = this.preview.children.filter(
      (child) => child.maybe.length && this.choicesFor(child, matches).length,
    );
    const unanswered = asked.filter((child) => !this.answers.has(child) && !placed.has(child));
    const missing = this.preview.children.filter(
      (child) => !child.removed && !placed.has(child) && !unanswered.includes(child),
    );
    const removed = missing.filter((child) => this.leaving.has(child));
    return { matches, kept, asked, unanswered, missing, removed };
  }

  /** @returns {import("../shared/messages.js").CheckedList} */
  get checked() {
    const { matches, kept, removed } = this.outcome;
    const rows = kept.map((line) => {
      const child = matches.get(line);
      return { name: this.nameOf(line, child), key: line.key, player: child?.id ?? null };
    });
    return { rows, remove: removed.map((child) => child.id), next_player: this.preview.next_player };
  }
}
