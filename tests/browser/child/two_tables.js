// Stands in for the child's main.js: `mount` puts a real table, on a real seat, into a box of the page.

import { moveFocusByArrows } from "/static/child/arrows.js";
import { Display } from "/static/child/display.js";
import { Seat } from "/static/child/net/seat.js";
import { TableScreen } from "/static/child/table/table.js";
import { loadTexts } from "/static/shared/text.js";

const main = document.querySelector("main");
const texts = loadTexts(["common", "picture", "child"]);
main.replaceChildren();
moveFocusByArrows(main);

window.mounted = {};
window.mount = async (code, picture, box) => {
  await texts;
  const holder = main.appendChild(document.createElement("section"));
  holder.id = picture;
  holder.style.position = "absolute";
  for (const [side, px] of Object.entries(box)) holder.style[side] = `${px}px`;

  const display = new Display(holder);
  const judged = (...verdict) => display.screen?.judged(...verdict);
  const seat = new Seat(code, { picture }, { changed: draw, refused() {}, judged });
  const mounted = (window.mounted[picture] = { redrawsAsked: 0, unmount });

  function draw() {
    display.nextFrame(() => {
      const { view } = seat;
      if (view?.phase !== "playing" || mounted.element) return () => {};
      display.show([view.round], () => new TableScreen(seat, () => [seat], redraw));
      return (paintedMs) => seat.painted(view, paintedMs);
    });
  }

  function redraw() {
    mounted.redrawsAsked++;
    draw();
  }

  function unmount() {
    mounted.element = new WeakRef(display.screen.element);
    mounted.redrawsAsked = 0;
    display.screen.close();
    display.screen = null;
    seat.onScreen = false;
  }

  seat.onScreen = true;
  seat.sit();
};
