// Redraws a page by changing only what differs, so that focus, open menus and typed text outlive live updates.

import { el } from "./dom.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */
/** @typedef {{tag: string, props: Props, children: Content[], text?: string, build?: () => Element}} Sketch */
/** @typedef {Sketch | string | number | null | undefined | false} Item */
/** @typedef {Item | (Item | (Item | Item[])[])[]} Content */
/** @typedef {{node: Element | Text, props: Props, children: Map<string, Drawn>, text?: string}} Drawn */

/**
 * Describes an element. Props are attributes, but for `key` (identity among siblings), `on…` (handlers), `--…`
 * (CSS variables), `value` and `checked` (kept in step with the page's state) and `initial` (a field's text until
 * someone types). Strings are always text.
 * @param {string} tag
 * @param {Props} [props]
 * @param {...Content} children
 * @returns {Sketch}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * An element made elsewhere, such as a piece of art. It is built again only when `identity` changes.
 * @param {string} identity
 * @param {() => Element} build
 * @returns {Sketch}
 */
export const built = (identity, build) => ({ tag: `#built ${identity}`, props: {}, children: [], build });

/**
 * Gives a function that makes `root` show the content that it is passed.
 * @param {Element} root
 */
export function painter(root) {
  /** @type {Drawn} */
  const drawn = { node: root, props: {}, children: new Map() };
  return (/** @type {Content[]} */ ...content) => {
    patchChildren(drawn, content);
  };
}

/**
 * A sketch without a key is known by its position, which absent siblings do not shift.
 * @param {Content[]} content
 * @param {string} path
 * @param {Map<string, Sketch>} found
 */
function identify(content, path = "", found = new Map()) {
  content.forEach((item, index) => {
    if (Array.isArray(item)) identify(item, `${path}${index}.`, found);
    else if (item && typeof item === "object") {
      found.set(`${path}${item.props.key == null ? index : `=${item.props.key}`} ${item.tag}`, item);
    } else if (item || item === 0) {
      found.set(`${path}${index}`, { tag: "#text", props: {}, children: [], text: String(item) });
    }
  });
  return found;
}

/**
 * Says whether anything in `parent` now looks different.
 * @param {Drawn} parent
 * @param {Content[]} content
 */
function patchChildren(parent, content) {
  const { node: element, children: before } = parent;
  // A browser that translates the page swaps our nodes for its own.
  const swapped = [...before.values()].some(({ node }) => node.parentNode !== element);
  const wanted = identify(content);
  const order = [...before.keys()];
  let changed = wanted.size !== before.size;
  parent.children = new Map();
  for (const [id, sketch] of wanted) {
    const drawn = before.get(id) ?? create(sketch);
    if (patch(drawn, sketch) || id !== order[parent.children.size]) changed = true;
    parent.children.set(id, drawn);
  }
  // A translation stands for as long as it is true, so that it does not flicker at each redraw.
  if (!changed) return false;
  // Removing first spares the nodes that stay from being moved, which would blur them or reload a frame.
  for (const [id, { node }] of before) if (!wanted.has(id)) node.remove();
  if (swapped) dropTranslation(parent);
  let next = element.firstChild;
  for (const { node } of parent.children.values()) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
  return true;
}

/** @param {Drawn} parent */
function dropTranslation({ node: element, children }) {
  const own = new Set(/** @type {Node[]} */ ([...children.values()].map(({ node }) => node)));
  for (const node of [...element.childNodes]) if (!own.has(node)) node.remove();
  // Neighbouring texts may have been joined into one of ours.
  for (const { node, text } of children.values()) if (text !== undefined) node.nodeValue = text;
}

/**
 * @param {Sketch} sketch
 * @returns {Drawn}
 */
function create({ tag, text, build }) {
  const node = build?.() ?? (text === undefined ? el(/** @type {"div"} */ (tag)) : new Text(text));
  return { node, props: {}, children: new Map(), text };
}

/**
 * Says whether it now looks different.
 * @param {Drawn} drawn
 * @param {Sketch} sketch
 */
function patch(drawn, { props, children, text, build }) {
  const { node } = drawn;
  if (build) return false;
  if (node instanceof Text) {
    // Not against the node's own text, which some browsers translate in place.
    if (drawn.text === text) return false;
    node.data = drawn.text = text ?? "";
    return true;
  }
  // Children go first: a menu's value can only be one of its options.
  let changed = patchChildren(drawn, children);
  for (const name of Object.keys({ ...drawn.props, ...props })) {
    setProp(/** @type {HTMLInputElement} */ (node), name, props[name], drawn.props[name]);
    if (props[name] !== drawn.props[name] && !name.startsWith("on")) changed = true;
  }
  drawn.props = props;
  return changed;
}

/**
 * @param {HTMLInputElement} element
 * @param {string} name
 * @param {Props[string]} value
 * @param {Props[string]} old
 */
function setProp(element, name, value, old) {
  if (name === "checked") element.checked = Boolean(value);
  else if (name === "value") {
    const inUse = value === old && element === document.activeElement;
    if (!inUse && (old === undefined || element.value !== String(value))) element.value = String(value ?? "");
  } else if (value === old || name === "key") return;
  else if (name === "initial") element.defaultValue = String(value ?? "");
  else if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
