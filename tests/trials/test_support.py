"""The proxy and the process do what the trials count on."""

import asyncio
import socket
import time
from contextlib import suppress

import pytest

from harness.process import free_port, server_process
from harness.proxy import DOWN, UP, running_proxy


@pytest.fixture
async def wired():
    """A proxy, and the tablet's and the server's ends of one connection through it."""
    accepted = asyncio.Queue()
    listener = await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1", 0)
    async with listener, running_proxy(listener.sockets[0].getsockname()[1]) as proxy:
        tablet = await asyncio.open_connection("127.0.0.1", proxy.port)
        server = await accepted.get()
        tablet[1].write(b"hello\n")
        assert await server[0].readline() == b"hello\n"
        yield proxy, tablet, server
        tablet[1].close()
        server[1].close()


async def test_a_delay_holds_bytes_back(wired):
    proxy, (_, to_server), (from_tablet, _) = wired
    proxy.delay_ms, sent_at = 100, time.monotonic()
    to_server.write(b"late\n")
    assert await from_tablet.readline() == b"late\n"
    assert time.monotonic() - sent_at > 0.08


async def test_a_stall_holds_one_direction_and_loses_nothing(wired):
    proxy, (from_server, to_server), (from_tablet, to_tablet) = wired
    proxy.stall(DOWN)
    to_tablet.write(b"held\n")
    held = asyncio.create_task(from_server.readline())
    for _ in range(3):
        to_server.write(b"through\n")
        assert await from_tablet.readline() == b"through\n"
    assert not held.done()
    proxy.resume()
    assert await held == b"held\n"


async def test_a_half_close_ends_one_direction(wired):
    proxy, (from_server, _), (from_tablet, to_tablet) = wired
    proxy.connections[0].half_close(UP)
    assert await from_tablet.read() == b""
    to_tablet.write(b"still\n")
    assert await from_server.readline() == b"still\n"


async def test_a_drop_resets_both_ends(wired):
    proxy, (from_server, _), (from_tablet, _) = wired
    proxy.drop()
    for end in (from_server, from_tablet):
        with pytest.raises(ConnectionError):
            await end.read()


async def test_a_tablet_that_connects_as_the_proxy_closes_is_not_left_hanging():
    for turns in range(8):
        async with running_proxy(free_port()) as proxy:
            late = socket.create_connection(("127.0.0.1", proxy.port), timeout=5)
            for _ in range(turns):
                await asyncio.sleep(0)
        with late, suppress(ConnectionError):
            assert await asyncio.to_thread(late.recv, 1) == b""


async def test_a_process_comes_back_on_its_port_and_folder(tmp_path):
    async with server_process(tmp_path) as (process, client):
        room, first = await client.room("Owls"), process.pid
        await process.restart()
        assert process.pid != first
        assert (await room.api("GET"))["name"] == "Owls"
        assert process.output.count("/signin?token=") == 2
    assert not process.running
