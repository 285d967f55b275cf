// See clipping.py.
window.clippingFaults = (onPaper) => {
  const SLACK_PX = 1.5;
  const SHORTEST_NAME_EM = 6;
  const remembered = (find) => {
    const found = new Map();
    return (element) => found.get(element) ?? found.set(element, find(element)).get(element);
  };
  // Each property of a computed style is worked out afresh whenever it is read.
  const styleOf = remembered((element) => {
    const style = getComputedStyle(element);
    return new Proxy({}, { get: (read, name) => (read[name] ??= style[name]) });
  });
  const edgesOf = remembered((element) => element.getBoundingClientRect());
  const moving = new Set(
    document
      .getAnimations()
      .filter((each) => each.playState === "running")
      .map((each) => each.effect?.target),
  );
  const lineage = remembered((element) => (element ? [element, ...lineage(element.parentElement)] : []));
  const shows = remembered((each) => {
    const style = styleOf(each);
    const forReadersOnly = style.overflowX !== "visible" && each.clientWidth <= 1 && each.clientHeight <= 1;
    const folded = each.parentElement?.matches("details:not([open])") && !each.matches("summary");
    return style.opacity !== "0" && !forReadersOnly && !folded && !moving.has(each);
  });
  const isSeen = (element) => styleOf(element).visibility === "visible" && lineage(element).every(shows);
  const isDrawn = (style) =>
    style.display !== "inline" &&
    style.display !== "contents" &&
    (style.backgroundColor !== "rgba(0, 0, 0, 0)" ||
      (parseFloat(style.borderLeftWidth) > 0 && parseFloat(style.borderRightWidth) > 0));
  const AXES = [
    ["left", "right", "overflowX"],
    ["top", "bottom", "overflowY"],
  ];
  const sticksOut = (box, of, [low, high]) =>
    box[low] < of[low] - SLACK_PX || box[high] > of[high] + SLACK_PX;
  const named = (element) => [element.localName, ...element.classList].join(".");

  function faultAlong(axis, element, found) {
    const [low, high, overflow] = axis;
    let box = found;
    let isFramed = false;
    for (const outer of lineage(element)) {
      if (outer === document.body) break;
      const [style, edges] = [styleOf(outer), edgesOf(outer)];
      const out = style.display !== "contents" && style.display !== "inline" && sticksOut(box, edges, axis);
      if (["auto", "scroll"].includes(style[overflow]) && !onPaper) {
        const before =
          box[low] + (low === "left" ? outer.scrollLeft : outer.scrollTop) < edges[low] - SLACK_PX;
        if (before) return `cannot be scrolled to in ${named(outer)}`;
        [box, isFramed] = [edges, true];
      } else if (out && style[overflow] !== "visible") {
        const isLongName =
          element.closest("bdi") && edges.width >= SHORTEST_NAME_EM * parseFloat(style.fontSize);
        const hasEllipsis =
          low === "left" ? style.textOverflow === "ellipsis" : style.webkitLineClamp !== "none";
        if (!isLongName || !hasEllipsis) return `is cut by ${named(outer)}`;
        box = edges;
      } else if (!isFramed && isDrawn(style)) {
        if (out) return `spills out of ${named(outer)}`;
        isFramed = true;
      }
      // A badge is placed over its owner's edge on purpose.
      isFramed ||= ["absolute", "fixed"].includes(style.position);
    }
    const page = [document.documentElement, document.body].map((each) => styleOf(each)[overflow]);
    const scrollsDown = low === "top" && !page.some((each) => ["hidden", "clip"].includes(each));
    const screen = {
      left: -scrollX,
      right: innerWidth - scrollX,
      top: -scrollY,
      bottom: scrollsDown ? Infinity : innerHeight,
    };
    return sticksOut(box, screen, axis) ? "is off the page" : null;
  }

  const faults = new Set();
  function check(what, element, box) {
    if (!box.width || !box.height || !isSeen(element)) return;
    const fault = AXES.map((axis) => faultAlong(axis, element, box)).find(Boolean);
    if (fault) faults.add(`${what} ${fault}`);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, range] = [texts.currentNode, document.createRange()];
    if (!node.data.trim() || node.parentElement.closest("svg, option, textarea")) continue;
    range.selectNodeContents(node);
    // A line's box is taller than its letters, by an amount that depends on the font.
    const { left, right, top, bottom, width, height } = range.getBoundingClientRect();
    const leading = parseFloat(styleOf(node.parentElement).fontSize) / 4;
    const letters = { left, right, top: top + leading, bottom: bottom - leading, width, height };
    check(`"${node.data.trim().slice(0, 30)}"`, node.parentElement, letters);
  }
  for (const picture of document.querySelectorAll("img, svg:not(svg svg), input, select")) {
    check(named(picture), picture, picture.getBoundingClientRect());
  }
  return [...faults];
};
