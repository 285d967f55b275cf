"""Plays the child's page as a child does: by looking at the screen and tapping it.

tablet = await Tablet.join(page, join_url, picture="fox")
await tablet.wait_for("table")
await tablet.shout(7, 4, 3)
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from itertools import combinations

from playwright.async_api import Locator, Page

from harness.tablet import brews

_READ_TABLE = """(scope) => {
  const read = (kind) => [...document.querySelectorAll(scope + kind)].map(({dataset}) => ({...dataset}));
  return [read(".card:enabled:not([hidden], .taken)"), read(".potion[data-id]:enabled:not(.taken)")];
}"""
_CENTRE = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width && [box.left + box.width / 2, box.top + box.height / 2, navigator.maxTouchPoints > 0];
}"""


@dataclass(frozen=True)
class Card:
    id: int
    place: int
    value: int | None
    colour: str | None


@dataclass(frozen=True)
class Potion:
    id: int
    place: int
    number: int
    count: int
    colour: str | None
    op: str
    given: int | None


def _piece(kind: type, dataset: dict[str, str]):
    written = [dataset.get(field.name) for field in fields(kind)]
    return kind(*(int(text) if text and text.isdigit() else text for text in written))


def find_brew(cards: list[Card], potions: list[Potion], colour: bool = False) -> tuple[Potion, tuple] | None:
    known = [card for card in cards if card.value is not None]
    for potion in potions:
        for group in combinations(known, potion.count):
            if brews(asdict(potion), [*map(asdict, group)], colour):
                return potion, group
    return None


class Tablet:
    def __init__(self, page: Page, pane: int | None = None) -> None:
        self.page = page
        self._in = "" if pane is None else f'[data-pane="{pane}"] '

    def pane(self, place: int) -> Tablet:
        """One child's part of a screen that is shared."""
        return Tablet(self.page, place)

    def find(self, selector: str) -> Locator:
        return self.page.locator(self._in + selector)

    async def _until(self, selector: str, **how):
        return await self.page.wait_for_selector(self._in + selector, **how)

    @classmethod
    async def join(cls, page: Page, url: str, picture: str | None = None, name: str = "") -> Tablet:
        """Opens the join address, picks an animal, and closes the first-time tutorial if it opens."""
        tablet = cls(page)
        await page.goto(url)
        await tablet.pick(picture, name)
        await tablet.skip_tutorial()
        return tablet

    async def pick(self, picture: str | None = None, name: str = "") -> None:
        tile = f'[data-picture="{picture}"]' if picture else "[data-picture]:not(.taken)"
        await self.find(tile).first.click()
        if name:
            await self.find("#name").fill(name)
        await self.press("yes")

    async def skip_tutorial(self) -> None:
        if await self.wait_for("tutorial", "lobby", "task", "table", "end") == "tutorial":
            # Not a touch, which would be too soon, nor a click that waits, as a round can close it first.
            await self.page.evaluate(
                "(skip) => document.querySelector(skip)?.click()", f"{self._in}[data-action=skip]"
            )
            await self.wait_for("lobby", "task", "table", "end")

    async def add_friend(self, picture: str, name: str = "") -> None:
        """Seats another child at this screen."""
        await self.find('[data-action="share"]').first.click()
        await self.pick(picture, name)
        await self.find(f':is(.us, .band) use[href$="#{picture}"]').first.wait_for(state="attached")

    async def screen(self) -> str | None:
        return await self.page.evaluate(
            "(at) => document.querySelector(at)?.dataset.screen", f"{self._in}.screen"
        )

    async def wait_for(self, *screens: str) -> str:
        """Of: keypad, loading, picker, who, asking, notice, tutorial, lobby, task, table, end, finale."""
        shown = await self._until(f":is({','.join(f'[data-screen={name}]' for name in screens)})")
        return await shown.get_attribute("data-screen")

    async def press(self, action: str) -> None:
        await self.find(f'[data-action="{action}"]').click()

    async def tap(self, selector: str) -> None:
        """A tap on the glass where that thing is now, with no waiting. Nothing there, no tap."""
        if centre := await self.page.evaluate(_CENTRE, self._in + selector):
            x, y, has_touch = centre
            await (self.page.touchscreen.tap(x, y) if has_touch else self.page.mouse.click(x, y))

    async def look(self) -> tuple[list[Card], list[Potion]]:
        cards, potions = await self.page.evaluate(_READ_TABLE, self._in)
        return [_piece(Card, card) for card in cards], [_piece(Potion, potion) for potion in potions]

    async def wait_for_cards(self, count: int) -> None:
        await self.find(".card:not([hidden])").nth(count - 1).wait_for()

    async def settle(self) -> None:
        """Waits until the last tap is drawn, and its verdict too if it was a move."""
        await self.page.evaluate("new Promise(requestAnimationFrame)")
        await self._until('.screen:not([data-pending="true"])')

    def bubble(self, kind: str) -> Locator:
        """Kinds: brewed, brew (another's), late, mistake, heard, need, call, held, muted and more."""
        return self.find(f'.bubble[data-kind="{kind}"]')

    @property
    def muted(self) -> Locator:
        return self.find(".table.muted")

    @property
    def chosen(self) -> Locator:
        return self.find(".card.chosen:not([hidden])")

    @property
    def score(self) -> Locator:
        return self.find(".player.ours .score").first

    async def tap_card(self, card: Card) -> None:
        await self._until(f'.card[data-place="{card.place}"]:not(.fresh)', state="attached")
        await self.tap(f'.card[data-place="{card.place}"]')

    async def tap_potion(self, potion: Potion) -> None:
        # For half a second a tap on a fresh place is meant for the potion that was won there.
        await self._until(f'.potion[data-place="{potion.place}"]:not(.fresh)')
        await self.tap(f'.potion[data-place="{potion.place}"]')

    async def choose(self, *values: int) -> None:
        """Taps a different open card for each value, waiting for it to be dealt."""
        for value in values:
            selector = f'.card[data-value="{value}"]:not([hidden], .chosen, .fresh)'
            await self._until(selector)
            await self.tap(selector)
            await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def tap_number(self, number: int) -> None:
        await self._until(f'.potion[data-number="{number}"]:not(.fresh)')
        await self.tap(f'.potion[data-number="{number}"]:not(.fresh)')

    async def shout(self, number: int, *values: int) -> None:
        """Right or wrong; returns once the verdict is on screen."""
        await self.choose(*values)
        await self.tap_number(number)
        await self.settle()

    async def brew_if_possible(self, colour: bool = False, call: bool = False) -> bool:
        """In the fast game, makes one right claim if the open cards allow it."""
        brew = find_brew(*await self.look(), colour)
        if brew is None:
            return False
        potion, cards = brew
        if call:
            await self.tap_potion(potion)
            await self.settle()
        for card in cards:
            await self.tap_card(card)
        if not call:
            await self.tap_potion(potion)
        await self.settle()
        return True

    async def task(self) -> tuple[list[Card], Potion]:
        """Waits for a warm-up's task or a cork that takes taps."""
        await self._until('.task:not([data-task=""], [data-deaf]) .potion[data-id]:not(.fresh)')
        cards, (potion,) = await self.look()
        return cards, potion

    async def answer(self, right: bool = True, wait: bool = True) -> None:
        """Taps cards that brew the task's potion, or as many that do not, and then the potion."""
        cards, potion = await self.task()
        hands = combinations(cards, potion.count)
        for card in next(hand for hand in hands if bool(find_brew([*hand], [potion])) == right):
            # With a mouse, a tap that follows another at once is no slip.
            await self.find(f'.task .card[data-place="{card.place}"]:not(.fresh)').click()
        await self.find(".task .potion").click()
        await self.page.evaluate("new Promise(requestAnimationFrame)")
        if wait:
            await self._until('.task[data-pending="true"]', state="detached")

    async def flip(self, *places: int) -> None:
        for place in places:
            await self.tap(f'.card[data-place="{place}"]')
            await self._until(f'.card[data-place="{place}"][data-value]')

    async def wait_for_turn(self) -> None:
        await self._until('.acting[data-pending="false"]:not(.turning-back)')
