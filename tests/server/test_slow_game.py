from random import Random

import pytest

from harness.tablet import right_shout


async def test_turns_flips_and_brews_over_the_socket(server, clock):
    room = await server.staged_room("7/2 9/2", "4 3 5 4", game="slow")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo)
    assert mia.view["turn"] == mia.player
    assert await bo.move("flip", card=1) == "refused not_your_turn"
    assert [await mia.move("flip", card=1), await mia.move("pass")] == ["ok", "ok"]
    assert [card["value"] for card in (await bo.fresh())["cards"]] == [4, None, None, None]
    clock.advance(2000)
    await bo.until(lambda view: view["turn"] == bo.player)
    for card in (1, 2):
        await bo.move("flip", card=card)
    assert await bo.move("brew", number=7) == "brewed"

    await room.do("end")
    await room.start(mia)
    assert mia.view["turn"] == bo.player


def cards_in(value):
    """Everything, anywhere in a message, that has a card's fields."""
    if isinstance(value, dict):
        return [value] if "value" in value else cards_in(list(value.values()))
    return [card for each in value for card in cards_in(each)] if isinstance(value, list) else []


@pytest.mark.parametrize("seed", range(4))
async def test_no_frame_shows_a_card_that_has_not_been_turned_up(server, clock, seed):
    rng = Random(seed)
    room = await server.room(game="slow", colour=bool(seed % 2), level="to-5")
    tablets = await room.tablets(2)
    await room.start(*tablets)
    flipped = set()
    for _ in range(25):
        view = await tablets[0].until(lambda view: not view["turning_back"])
        if view["phase"] == "over":
            break
        player = next(tablet for tablet in tablets if tablet.player == view["turn"])
        for card in rng.sample([card["id"] for card in view["cards"]], 2):
            flipped.add(card)
            await player.move("flip", card=card)
            assert {each["id"] for each in cards_in(player.view["cards"]) if each["value"]} <= flipped
        shout = right_shout(player.view)
        await player.move("brew", number=(shout or player.view["potions"][0])["number"])
        clock.advance(2000)
        await tablets[0].fresh()
        everything = [tablet.received for tablet in tablets] + [await room.live(socket="projector")] * (
            seed == 0
        )
        assert {card["id"] for card in cards_in(everything) if card["value"] or card["colour"]} <= flipped

    for view in tablets[0].of_type("table"):
        ids = [card["id"] for card in view["cards"]]
        assert ids == sorted(ids)
        assert sum(card["value"] is not None for card in view["cards"]) <= 2


async def test_games_that_differ_only_in_face_down_cards_send_the_same_frames(server, clock):
    async def frames_of(hidden):
        room = await server.staged_room("7/2g 9/2p", f"4b 3y 1r {hidden}", game="slow", colour=True)
        mia = await room.tablet()
        await room.start(mia)
        for card in (3, 1):
            await mia.move("flip", card=card)
        await mia.move("brew", number=7)
        clock.advance(2000)
        await mia.until(lambda view: not view["turning_back"])
        for card in (1, 2):
            await mia.move("flip", card=card)
        await mia.move("brew", number=7)
        return [message for message in mia.received if message["type"] in ("table", "you")]

    assert await frames_of("5r 4b 2y 2y 9r") == await frames_of("6y 6b 8r 1b 7r")
