// Redraws a page by changing only what differs, so that focus, open menus and typed text outlive live updates.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */
/** @typedef {{tag: string, props: Props, children: Content[], text?: string, build?: () => Element}} Sketch */
/** @typedef {Sketch | string | number | null | undefined | false} Item */
/** @typedef {Item | (Item | (Item | Item[])[])[]} Content */
/** @typedef {{node: Element | Text, props: Props, children: Map<string, Drawn>}} Drawn */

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
  /** @type {Map<string, Drawn>} */
  let drawn = new Map();
  return (/** @type {Content[]} */ ...content) => {
    drawn = patchChildren(root, drawn, content);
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
 * @param {Element} parent
 * @param {Map<string, Drawn>} before
 * @param {Content[]} content
 */
function patchChildren(parent, before, content) {
  const wanted = identify(content);
  // Removing first spares the nodes that stay from being moved, which would blur them or reload a frame.
  for (const [id, { node }] of before) if (!wanted.has(id)) node.remove();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [id, sketch] of wanted) {
    const drawn = before.get(id) ?? create(sketch);
    patch(drawn, sketch);
    if (drawn.node === next) next = next.nextSibling;
    else parent.insertBefore(drawn.node, next);
    after.set(id, drawn);
  }
  return after;
}

/**
 * @param {Sketch} sketch
 * @returns {Drawn}
 */
function create({ tag, text, build }) {
  const node = build?.() ?? (text === undefined ? document.createElement(tag) : new Text(text));
  return { node, props: {}, children: new Map() };
}

/**
 * @param {Drawn} drawn
 * @param {Sketch} sketch
 */
function patch(drawn, { props, children, text, build }) {
  const { node } = drawn;
  if (node instanceof Text) {
    if (node.data !== text) node.data = text ?? "";
  } else if (!build) {
    // Children go first: a menu's value can only be one of its options.
    drawn.children = patchChildren(node, drawn.children, children);
    for (const name of Object.keys({ ...drawn.props, ...props })) {
      setProp(/** @type {HTMLInputElement} */ (node), name, props[name], drawn.props[name]);
    }
    drawn.props = props;
  }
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
