// Which class the teacher's page has open, told to the other windows of the same browser.

const KEY = "potion-rush.open-class";

let open = "";

function tell() {
  try {
    localStorage.setItem(KEY, open);
  } catch {
    // With storage blocked, a projector stays on its class, whose name it shows.
  }
}

/** @param {string} code */
export function announceClass(code) {
  open = code;
  tell();
  // Of two tabs on different classes, the one in use counts.
  addEventListener("focus", tell);
}

/** @param {(code: string) => void} follow */
export function onClassAnnounced(follow) {
  addEventListener("storage", ({ key, newValue }) => key === KEY && newValue && follow(newValue));
}
