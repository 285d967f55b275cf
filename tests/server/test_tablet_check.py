import re

import pytest
import websockets

from potion_server.runtime import limits

IPAD = "Mozilla/5.0 (iPad; CPU OS 12_5_7 like Mac OS X) Version/12.1.2 Safari/604.1"
CHROME_ON_IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_13_5) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "CriOS/111 Version/11.1.1 Safari/605.1.15"
)


async def open_check(server, user_agent):
    """Gets the page, and gives its socket, not yet opened."""
    page = await server.stranger.get("/check", headers={"user-agent": user_agent})
    path = re.search(r'data-socket="(.*?)"', page.text)[1]
    return websockets.connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None)


async def echo(connecting):
    async with connecting as socket:
        await socket.send(await socket.recv())
        return [frame async for frame in socket]


async def outcomes(server):
    return [(each["browser"], each["outcome"]) for each in (await server.api("GET", "/api/server"))["checks"]]


async def test_a_tablet_is_ready_only_once_frames_have_gone_both_ways(server, clock):
    await open_check(server, "Chrome/101")
    async with await open_check(server, "Chrome/102") as silent:
        await silent.recv()
        async with await open_check(server, "Chrome/103") as garbled:
            await garbled.send("something else")
            assert len([frame async for frame in garbled]) == 1
        assert len(await echo(await open_check(server, CHROME_ON_IPAD))) == 1
        assert [outcome for _, outcome in await outcomes(server)] == ["ready", *["trying"] * 3]
        clock.advance(limits.JOIN_WITHIN_MS)
        await silent.wait_closed()
    assert await outcomes(server) == [
        ("Chrome (iOS)", "ready"),
        ("Chrome 103", "socket_cut"),
        ("Chrome 102", "socket_cut"),
        ("Chrome 101", "no_socket"),
    ]


async def test_a_second_check_replaces_the_first_and_a_socket_does_not_make_an_old_tablet_ready(server):
    await echo(await open_check(server, IPAD))
    again = await open_check(server, IPAD)
    assert await outcomes(server) == [("Safari 12", "trying")]
    await server.stranger.get("/old-browser", headers={"user-agent": IPAD})
    await echo(again)
    assert await outcomes(server) == [("Safari 12", "too_old")]


async def test_more_tablets_than_the_list_holds_all_get_their_answer_within_the_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNJOINED_PER_ADDRESS", 1)
    first, second, *_ = [await open_check(server, f"Chrome/{version}") for version in range(100, 108)]
    async with first as socket:
        with pytest.raises(websockets.InvalidStatus):
            await second
        await socket.send(await socket.recv())
        assert len([frame async for frame in socket]) == 1
    assert [outcome for _, outcome in await outcomes(server)] == ["trying"] * 5
    assert not server.services.unjoined
