from playwright.async_api import expect

from harness.tablet import right_shout
from tests.support.fullest import faults_at

# Whether the first and the last character of a part lie in that order from left to right.
READS_LEFT_TO_RIGHT = """(part) => {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  const leftOf = (text, at) => {
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().left;
  };
  return leftOf(texts[0], 0) < leftOf(texts.at(-1), texts.at(-1).length - 1);
}"""


async def test_the_wall_mirrors_but_its_numbers_and_places_do_not(devices, server):
    room = await server.staged_room("7/2 9/2 8/2", "4 3 5 4 6 2", language="ar")
    wall = await devices.teacher(server, reduced_motion="reduce")
    server.services.network.public_url = "http://192.168.100.200:38080"
    await wall.goto(f"{server.origin}/projector/{room.code}")
    await expect(wall.locator("html")).to_have_attribute("dir", "rtl")
    for part in (".code", ".address"):
        assert await wall.locator(part).evaluate(READS_LEFT_TO_RIGHT), part

    tablets = [await room.tablet(name=name) for name in ("Anna B.", "ليلى")]
    await room.start(*tablets)
    await room.deal(6)
    assert await tablets[0].move("shout", **right_shout(await tablets[0].fresh())) == "brewed"
    assert await wall.locator(".feed strong").evaluate(READS_LEFT_TO_RIGHT)
    await expect(wall.locator(".board-cards")).to_have_css("direction", "ltr")
    board, beside = [await wall.locator(part).bounding_box() for part in (".board", ".beside")]
    assert beside["x"] < board["x"]
    assert await faults_at(wall, [(1024, 768)]) == []
