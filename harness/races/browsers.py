"""Close races between two real pages, one of them 150 ms away each way."""

from typing import NamedTuple

from harness.child_driver import Tablet
from harness.proxy import running_proxy

DELAY_MS = 150
QUICKER_REACTION_MS = 800

# The child: it watches the page, not the socket, and its last tap comes `reactionMs` after the 3 is drawn.
LIE_IN_WAIT = """(reactionMs) => {
  const find = (selector) => document.querySelector(`${selector}:not([hidden])`);
  const tap = (selector) => {
    const touch = new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" });
    find(selector)?.dispatchEvent(touch);
    find(selector)?.dispatchEvent(new PointerEvent("pointerup", { bubbles: true, pointerType: "touch" }));
    return touch.timeStamp;
  };
  window.reaction = new Promise((resolve) => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => {
      const appearedMs = performance.now();
      setTimeout(() => [4, 3].forEach((value) => tap(`.card[data-value="${value}"]`)), reactionMs / 2);
      setTimeout(() => resolve(tap('.potion[data-place="0"]') - appearedMs), reactionMs);
    };
    const watcher = new MutationObserver(() => {
      if (!find('.card[data-value="3"]')) return;
      watcher.disconnect();
      painted.port2.postMessage(null);
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""


class Race(NamedTuple):
    planned_gap_ms: int
    reactions_ms: dict  # as timed in each page
    winner: str
    judged_gap_ms: int | None  # the gap that the teacher is shown; None if only one shout was heard

    @property
    def quicker(self):
        return min(self.reactions_ms, key=self.reactions_ms.get)

    @property
    def is_fair(self):
        return self.winner == self.quicker

    @property
    def gap_ms(self):
        return abs(self.reactions_ms["near"] - self.reactions_ms["far"])


async def run_races(client, devices, plan):
    """`plan` lists, for each race, the page that is to be quicker and by how much."""
    room = await client.staged_room("7/2 " * (len(plan) + 3), "4 3 " * (len(plan) + 1))
    async with running_proxy(client.port, DELAY_MS) as proxy:
        tablets = {}
        for name, port, picture in (("near", client.port, "fox"), ("far", proxy.port, "owl")):
            url = f"http://classroom.test:{port}/join/{room.code}"
            tablets[name] = await Tablet.join(await devices.tablet(), url, picture, name)
        await room.do("start")
        return [await _race(room, tablets, *planned) for planned in plan]


async def _race(room, tablets, quicker, gap_ms):
    await room.deal()
    for name, tablet in tablets.items():
        await tablet.page.wait_for_selector('.card[data-value="3"]:not([hidden])', state="detached")
        await tablet.page.wait_for_selector('.card[data-value="4"]:not([hidden])')
        await tablet.page.evaluate(LIE_IN_WAIT, QUICKER_REACTION_MS + (0 if name == quicker else gap_ms))
    await room.deal()
    reactions_ms = {name: await tablet.page.evaluate("window.reaction") for name, tablet in tablets.items()}
    for tablet in tablets.values():
        await tablet.settle()
    view = (await room.live(lambda live: not live["tables"][0]["view"]["cards"]))["tables"][0]["view"]
    brew = view["brews"][-1]
    winner = next(player["name"] for player in view["players"] if player["id"] == brew["player"])
    judged = [race["rivals"][0]["gap_ms"] for race in view["races"] if race["n"] == brew["n"]]
    return Race(gap_ms, reactions_ms, winner, judged[0] if judged else None)
