// The child's page: the keypad at `/`, a room at `/join/{code}`.

import { moveFocusByArrows } from "./arrows.js";
import { Glass } from "./glass.js";
import { clickOnClumsyTaps, tameGestures } from "./press.js";
import { resumeSoundOnTaps } from "./sound.js";
import { Visit } from "./visit.js";
import { Wording } from "./wording.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const glass = new Glass(root);
const code = /^\/join\/([^/]+)/.exec(location.pathname)?.[1];

tameGestures();
clickOnClumsyTaps();
resumeSoundOnTaps();
moveFocusByArrows(root);

if (code) new Visit(code, glass).arrive();
else {
  // A tablet that comes by the class's address never needs the keypad. If it is lost, the gate loads again.
  import("./door/keypad.js").then(
    ({ keypadScreen }) => {
      const wording = new Wording(() => {
        const [pane] = glass.split(1);
        pane.catalogue = wording.of(null);
        glass.title();
        pane.show([["keypad"], keypadScreen]);
      });
      wording.of(null);
    },
    () => document.scripts[0].dispatchEvent(new Event("error")),
  );
}
