"""Pages under a browser's own translation, which here only puts every text in capitals."""

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher

# As Chrome does it: each text node, now and whenever one appears, gives way to two <font> elements.
TRANSLATE = """() => {
  window.translations = 0;
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, svg, option, [translate=no]")) continue;
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      inner.append(text.data.toUpperCase());
      outer.append(inner);
      text.replaceWith(outer);
      translations++;
    }
  }
  translate();
  new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""
DRAW_AND_MEDDLE = """async (how) => {
  const { h, painter } = await import("/static/shared/redraw.js");
  const root = document.createElement("div");
  const paint = painter(root);
  const draw = (score) => {
    paint(h("p", {}, "has", " ", h("b", {}, score), " points"));
    return root.textContent;
  };
  draw(7);
  const line = root.firstChild;
  const font = (...content) => {
    const made = document.createElement("font");
    made.append(...content);
    return made;
  };
  if (how === "in place") line.lastChild.data = " POINTS";
  if (how === "joined") line.normalize();
  if (how === "wrapped") line.append(font(...line.childNodes));
  if (how === "copied") line.replaceChildren(font("HAS "), line.children[0].cloneNode(true), font(" POINTS"));
  return [draw(7), draw(8)];
}"""


async def test_translated_pages_keep_their_figures_names_and_codes(devices, server):
    room = await server.staged_room("7/2 9/2 5/2", "4 3 5 4 2 3", name="Owls")
    ada = await room.tablet(name="Ada")
    teacher = await Teacher.open(devices, server)
    wall = await teacher.projector()
    for page in (teacher.page, wall):
        await page.evaluate(TRANSLATE)
    await expect(wall.locator(".typed-way font").first).to_have_text("SCAN, OR OPEN THE ADDRESS")
    await expect(wall.locator("bdi font, .code font, .address font")).to_have_count(0)

    await room.start(ada, cards=4)
    for number, cards, score, total in ((7, "4 3", "7", "1 POTION"), (9, "5 4", "16", "2 POTIONS")):
        assert await ada.shout(number, cards, await ada.fresh()) == "brewed"
        await expect(teacher.score("Ada")).to_have_text(score)
        await expect(wall.locator(".pot p")).to_have_text(total)
    # The wall is redrawn for a new card, and its words are left as they were translated.
    translations = await wall.evaluate("translations")
    await room.deal()
    await expect(wall.locator(".board-card")).to_have_count(1)
    assert await wall.evaluate("translations") == translations

    await wall.goto(f"{server.origin}/teacher/report/{room.code}")
    await wall.locator(".map").wait_for()
    await wall.evaluate(TRANSLATE)
    await wall.set_viewport_size({"width": 900, "height": 700})
    await expect(wall.locator(".child-totals tbody tr > *")).to_have_text(["Ada", "16", "2", *"0000"])

    for how, expected in {
        "in place": ["has 7 POINTS", "has 8 POINTS"],
        "joined": ["has 7 points", "has 8 points"],
        "wrapped": ["has 7 points", "has 8 points"],
        "copied": ["HAS 7 POINTS", "has 8 points"],
    }.items():
        assert await wall.evaluate(DRAW_AND_MEDDLE, how) == expected, how
