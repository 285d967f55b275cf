// Copying to the clipboard. Plain http has no `navigator.clipboard`.

/**
 * Says whether it worked. If not, the element's text is left selected.
 * @param {string} selector
 */
export function copyTextOf(selector) {
  getSelection()?.selectAllChildren(/** @type {Element} */ (document.querySelector(selector)));
  return document.execCommand("copy");
}
