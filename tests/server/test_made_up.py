"""A new recipe or a new game is one small class. Each is played here by bots, through the whole server."""

import pytest

from harness.client import Room
from harness.tablet import right_shout
from potion_engine import events as ev
from potion_engine.brewing import Brew, try_claim
from potion_engine.decks import LEVELS, Level
from potion_engine.game import Cues, Game
from potion_engine.games import GAMES
from potion_engine.moves import BREWED, Shout, refused
from potion_engine.recipes import RECIPES, Recipe
from tests.support.clock import MovableClock
from tests.support.server import running_server


class Multiplying(Recipe):
    sign = "×"

    def make(self, values):
        return values[0] * values[1]


class NeverTwice(Game):
    """All cards lie open at once, and nobody may brew twice in a row. It keeps who brewed last."""

    name, moves, default_potions, is_race = "never-twice", (Shout,), 6, True

    def begin(self, rules):
        return {"last": None}

    def apply(self, state, event):
        return state._replace(own={"last": event.player}) if isinstance(event, ev.Brewed) else state

    def timers(self, state):
        if state.card_pile:
            yield 0, ev.Dealt(state.spread.lowest_free_place)

    def cues(self, state):
        return Cues(face_up=state.spread.cards)

    def decide(self, state, claim, at):
        laid, shout = state.spread.cards, claim.move
        cards = tuple(laid[id].card for id in shout.cards if id in laid)
        tried = try_claim(state.spread.open_potions, shout.number, cards, shout.potion, colour=False)
        if claim.player == state.own["last"] or not isinstance(tried, Brew):
            return refused("muted"), []
        return BREWED, [ev.Brewed(claim.player, tried.potion, cards, claim.stamp, took_ms=0)]


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    monkeypatch.setitem(RECIPES, "times", Multiplying())
    monkeypatch.setitem(LEVELS, "products", Level(range(6, 13, 2), range(2, 7), counts=(2,), op="times"))
    monkeypatch.setitem(GAMES, NeverTwice.name, NeverTwice())


async def watch_the_bots(server, child):
    """Returns every brew of the round, once it is over. The child only passes."""
    for _ in range(1000):
        view = await child.fresh()
        if view["phase"] == "over":
            return list({brew["n"]: brew for v in child.of_type("table") for brew in v["brews"]}.values())
        if view["turn"] == child.player:
            await child.move("pass")
        server.clock.advance(3000)
    raise AssertionError("the round did not end")


@pytest.mark.parametrize("game", ["fast", "slow"])
async def test_bots_play_a_made_up_recipe(server, game):
    room = await server.room(level="products", game=game, potions=5, bots=["sharp", "steady"])
    mia = await room.tablet()
    await room.start(mia)
    brews = await watch_the_bots(server, mia)
    assert len(brews) >= 3
    for brew in brews:
        one, other = (card["value"] for card in brew["cards"])
        assert brew["potion"]["number"] == one * other
        assert brew["equation"] == {"terms": [one, other], "sign": "×", "result": one * other}


async def test_a_made_up_recipe_is_explained_and_reported(server, monkeypatch):
    monkeypatch.setitem(LEVELS, "products", Level(range(15, 16), range(3, 6), counts=(2,), op="times"))
    room = await server.room(level="products", potions=2, deal_every_ms=None)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    assert await bo.shout(15, "3 3") == "wrong sum"
    assert (bo.you["mistake"]["equation"]["result"], bo.you["mistake"]["off_by"]) == (9, -6)
    assert await mia.shout(15, "5 3") == "brewed"
    (bond,) = (await room.api("GET", "/report.json"))["players"][0]["bonds"]
    assert bond["equation"] == {"terms": [3, 5], "sign": "×", "result": 15}


async def test_bots_play_a_made_up_game_and_it_comes_back_after_a_restart(tmp_path, clock, no_crashes):
    async with running_server(tmp_path, clock) as server:
        room = await server.room(game="never-twice", level="make-10", bots=["sharp", "gentle"])
        mia = await room.tablet()
        await room.start(mia)
        assert (mia.view["potions_total"], mia.view["cards_left"]) == (6, 0)
        assert await mia.move("pass") == "refused wrong_game"
        assert await room.refusal("POST", "/commands", {"do": "deal"}) == (409, "no_dealer")
        await room.do("pause")
        assert await mia.move("shout", **right_shout(await mia.fresh())) == "refused paused"
        await room.do("resume")
        winners = [brew["player"] for brew in await watch_the_bots(server, mia)]
        assert len(winners) >= 3
        assert winners == ([-1, -2] * 3)[: len(winners)]

    async with running_server(tmp_path, MovableClock()) as server:
        back = await Room(server, room.code).tablet(token=mia.token)
        assert (back.view["game"], back.view["players"]) == ("never-twice", mia.view["players"])
