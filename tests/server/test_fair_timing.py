async def racers(server, clock, **settings):
    """Two tablets that leave probes for the test to answer, a second after the cards came."""
    room = await server.staged_room("7/2 9/2", "4 3 1", **settings)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=2)
    mia.answers = bo.answers = False
    clock.advance(1000)
    return room, mia, bo, mia.view["at"] + 1000


async def test_the_quicker_tap_wins_though_it_arrives_second(server, clock):
    room, mia, bo, now = await racers(server, clock)
    view = bo.view
    first = await mia.send_move("shout", **mia.claim(7, "4 3"), at=now - 50)
    assert (await bo.next("probe"))["at"] == now - 50
    await mia.wait(lambda: mia.you["pending"] == first)
    assert await bo.shout(7, "4 3", view, at=now - 130) == "brewed"
    assert await mia.verdict(first) == "late"
    (race,) = (await room.live())["tables"][0]["view"]["races"]
    assert (race["winner"], race["rivals"]) == (
        bo.player,
        [{"player": mia.player, "gap_ms": 80, "close": True}],
    )


async def test_a_mistake_is_explained_though_a_brew_lifts_its_mute_at_once(server, clock):
    _, mia, bo, now = await racers(server, clock)
    right = await bo.send_move("shout", **bo.claim(7, "4 3"), at=now - 50)
    await mia.next("probe")
    wrong = await mia.send_move("shout", **mia.claim(9, "4 3"), at=now - 130)
    assert (await mia.verdict(wrong), await bo.verdict(right)) == ("wrong sum", "brewed")
    assert (mia.me()["muted"], mia.you["mistake"]["off_by"]) == (False, -2)


async def test_the_quicker_call_gets_the_floor(server, clock):
    _, mia, bo, now = await racers(server, clock, claim="call")
    first = await mia.send_move("call", number=7, seen=mia.view["version"], at=now - 50)
    await bo.next("probe")
    assert await bo.move("call", number=9, seen=bo.view["version"], at=now - 130) == "ok"
    assert await mia.verdict(first) == "refused floor_taken"


async def test_a_verdict_waits_for_the_clear_and_a_seat_has_one_claim_pending(server, clock):
    _, mia, bo, now = await racers(server, clock)
    shout = await mia.send_move("shout", **mia.claim(7, "4 3"), at=now)
    assert await mia.shout(9, "4 3") == "refused pending"
    assert not mia.verdicts(shout)
    await bo.send("clear", at=now)
    assert await mia.verdict(shout) == "brewed"


async def test_a_silent_tablet_is_awaited_for_its_allowance_and_then_not_at_all(server, clock):
    room, mia, bo, _ = await racers(server, clock)
    shout = await mia.send_move("shout", **mia.claim(7, "4 3"))
    await bo.next("probe")
    clock.advance(300)
    assert await mia.verdict(shout) == "brewed"
    clock.advance(700)
    await room.do("end")
    await room.start(mia, cards=2)
    assert await mia.shout(7, "4 3") == "brewed"
    assert (await room.live())["players"][1]["link"] == "gone"


async def test_a_claim_that_is_pending_when_the_teacher_ends_the_round_counts(server, clock):
    room, mia, bo, _ = await racers(server, clock)
    shout = await mia.send_move("shout", **mia.claim(7, "4 3"))
    await bo.next("probe")
    await room.do("end")
    assert await mia.verdict(shout) == "brewed"


async def test_the_teacher_sees_a_slow_connection(server, clock):
    room = await server.room()
    mia, bo = await room.tablet(), await room.tablet(answers=False)
    ping = await bo.next("ping")
    await mia.next("ping")
    await mia.fresh()
    clock.advance(300)
    await bo.send("pong", n=ping["n"])
    await bo.fresh()
    assert [(each["link"], each["lag_ms"]) for each in (await room.live())["players"]] == [
        ("good", 0),
        ("slow", 300),
    ]
