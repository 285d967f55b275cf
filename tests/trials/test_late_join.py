"""Found by tests.trials.properties."""


async def test_a_join_stuck_on_an_abandoned_socket_does_not_unseat_the_newer_one(server):
    room = await server.room()
    token = (await room.tablet()).token
    abandoned = await room.connect()
    newer = await room.tablet(token=token)

    await abandoned.send("join", protocol=1, token=token)

    assert (await abandoned.wait(lambda: abandoned.received))[0].get("error") == "replaced"
    assert (await newer.fresh())["players"][0]["connected"]
