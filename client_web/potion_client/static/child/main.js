// The child's page: the keypad at `/`, a room at `/join/{code}`.

import { moveFocusByArrows } from "./arrows.js";
import { Display } from "./display.js";
import { clickOnClumsyTaps, tameGestures } from "./press.js";
import { ignoreSlips } from "./slips.js";
import { resumeSoundOnTaps } from "./sound.js";
import { Visit } from "./visit.js";
import { Wording } from "./wording.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const display = new Display(root);
const code = /^\/join\/([^/]+)/.exec(location.pathname)?.[1];

tameGestures();
clickOnClumsyTaps();
ignoreSlips(root);
resumeSoundOnTaps();
moveFocusByArrows(root);

if (code) new Visit(code, display).arrive();
else {
  // A tablet that comes by the class's address never needs the keypad. If it is lost, the gate loads again.
  import("./door/keypad.js").then(
    ({ keypadScreen }) => new Wording(() => display.show(["keypad"], keypadScreen)),
    () => document.scripts[0].dispatchEvent(new Event("error")),
  );
}
