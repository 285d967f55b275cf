"""A scripted class for the teacher to look at. The names are invented."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

from harness.tablet import right_shout
from potion_engine.desk import GLOW_AFTER_WRONG
from potion_server.runtime.network import Adapter

NAMES = {
    "en": (
        "Amelia", "Ben", "Chloe", "Darius", "Elif", "Finn", "Grace", "Hugo", "Isla", "Jamal",
        "Kira", "Leo", "Maximilian", "Nora", "Oscar", "Priya", "Quinn", "Rosa", "Sam", "Tariq",
        "Una", "Viktor", "Willow", "Xavier", "Yara", "Zoe", "Anna B.", "Anna K.",
    ),
    "ru": (
        "Аня Б.", "Аня К.", "Боря", "Варя", "Гриша", "Даша", "Егор", "Женя", "Злата", "Илья",
        "Кира", "Лёва", "Маргарита", "Настя", "Олег", "Полина", "Рома", "Соня", "Тимур", "Ульяна",
        "Федя", "Хава", "Элина", "Юра", "Яна", "Святослав", "Матвей", "Алиса",
    ),
}  # fmt: skip

ADAPTERS = [Adapter("192.168.1.23", "Wi-Fi"), Adapter("172.20.0.1", "vEthernet (WSL)")]


async def seat_the_list(room):
    """A tablet for each listed child, who taps their own picture."""
    children = (await room.api("GET"))["players"]
    return [await room.tablet(picture=child["picture"]) for child in children if not child["teacher"]]


async def brew_at_each_table(room, tablets, brews=1):
    """Deals until the children of every table, in turn, have brewed this many potions."""
    await asyncio.gather(*(tablet.until(lambda view: view["phase"] == "playing") for tablet in tablets))
    for table in sorted({tablet.view["table"] for tablet in tablets}):
        seated = [tablet for tablet in tablets if tablet.view["table"] == table]
        for turn in range(brews):
            tablet = seated[turn % len(seated)]
            assert await tablet.move("shout", **await deal_until_a_brew(room, tablet)) == "brewed"


async def deal_until_a_brew(room, tablet):
    while not (shout := right_shout(await tablet.fresh())):
        await room.deal(table=tablet.view["table"])
    return shout


async def shout_wrongly(room, tablet):
    while len((await tablet.fresh())["cards"]) < 2:
        await room.deal(table=tablet.view["table"])
    cards = [card["id"] for card in tablet.view["cards"][:2]]
    verdict = await tablet.move("shout", number=1, cards=cards, seen=tablet.view["version"])
    assert verdict.startswith("wrong")


async def get_stuck(tablet):
    """Answers a task wrongly until its answer glows, and once more."""
    for _ in range(GLOW_AFTER_WRONG + 1):
        assert await tablet.answer(right=False) == "wrong sum"


async def race(room, first, second):
    shout = await deal_until_a_brew(room, first)
    assert await first.move("shout", **shout) == "brewed"
    assert await second.move("shout", **shout) == "late"


@contextmanager
def on_network(server, adapters):
    """The server believes that it has these adapters. It still listens on loopback alone."""
    network = server.services.network
    with patch.object(network, "public_url", None), patch.object(network, "adapters", lambda: adapters):
        yield
