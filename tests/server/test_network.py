import asyncio
import socket

import pytest

from potion_server.runtime import network
from potion_server.runtime.listening import listen
from potion_server.runtime.network import RELIST_EVERY_MS, Adapter, Network
from potion_server.words.refusal import Refusal

LAPTOP = [
    Adapter("127.0.0.1", "lo"),
    Adapter("172.17.0.1", "docker0"),
    Adapter("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    Adapter("169.254.3.3", "Ethernet"),
    Adapter("10.1.2.3", "Intel(R) Wi-Fi 6 AX201"),
]


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(network, "list_adapters", lambda: LAPTOP)


@pytest.mark.parametrize(
    ("public_url", "chosen", "base"),
    [
        (None, None, "http://10.1.2.3:8080"),
        (None, "192.168.56.1", "http://192.168.56.1:8080"),
        (None, "10.9.9.9", "http://10.1.2.3:8080"),
        ("https://potions.school.test", None, "https://potions.school.test"),
    ],
    ids=["the LAN", "picked", "picked but gone", "public"],
)
def test_the_join_address(laptop, public_url, chosen, base):
    assert Network("0.0.0.0", 8080, public_url, chosen).join_url("123456") == f"{base}/join/123456"


async def test_a_server_on_loopback_says_that_tablets_cannot_reach_it(server):
    assert (await server.api("GET", "/api/server"))["reachable"] is False


async def test_picking_another_adapter_changes_the_code_and_tells_the_teacher(server, laptop):
    server.services.network.host = "0.0.0.0"
    await server.services.network.relist()
    room = await server.room()
    mia = await room.tablet(picture="owl")
    await mia.close()
    before = (await server.http.get(f"{room.path}/qr.svg")).text
    await server.api("PUT", "/api/server/address", {"address": "192.168.56.1"})
    assert (await server.http.get(f"{room.path}/qr.svg")).text != before
    live = await room.live(lambda live: not live["players"][0]["connected"])
    assert live["join_url"].startswith("http://192.168.56.1:")
    assert live["notices"] == [{"kind": "address_changed", "detail": f"http://10.1.2.3:{server.port}"}]
    await room.api("POST", "/release")
    assert (await room.tablet(picture="owl")).player == mia.player
    assert (await room.live())["notices"] == []


async def test_the_teacher_is_told_of_an_old_browser_and_of_a_tablet_that_got_through(server):
    room = await server.room()
    assert (await room.live())["notices"] == []
    headers = {"user-agent": "Mozilla/5.0 (iPad; CPU OS 12_5_7 like Mac OS X) Version/12.1.2 Safari/604.1"}
    page = await server.stranger.get(f"/old-browser?code={room.code}", headers=headers)
    assert "Safari 15" in page.text
    assert "<script" not in page.text
    assert (await room.live())["notices"] == [{"kind": "old_browser", "detail": "Safari 12"}]
    await server.stranger.get("/check", headers=headers)
    assert [check["browser"] for check in (await server.api("GET", "/api/server"))["checks"]] == ["Safari 12"]


def test_the_last_port_is_used_again_and_a_busy_one_is_passed_over_unless_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        with listen("127.0.0.1", None, last_port=port) as listener:
            assert 8080 <= listener.getsockname()[1] < 8180
        with pytest.raises(Refusal, match=f"Port {port} is in use"):
            listen("127.0.0.1", port, last_port=None)
    with listen("127.0.0.1", None, last_port=port) as listener:
        assert listener.getsockname()[1] == port


@pytest.mark.parametrize("localhost", ["127.0.0.1", "::1"])
def test_a_port_is_busy_if_another_program_would_get_the_sign_in_link(localhost):
    try:
        other_program = socket.create_server((localhost, 0), family=socket.getaddrinfo(localhost, 0)[0][0])
    except OSError:
        assert localhost == "::1"
        return  # with no IPv6, no program can be there
    with other_program, pytest.raises(Refusal, match="is in use"):
        listen("0.0.0.0", other_program.getsockname()[1], last_port=None)


async def test_adapters_are_listed_now_and_then_and_not_for_each_page(monkeypatch, clock):
    monkeypatch.setattr(network, "list_adapters", list)
    laptop = Network("0.0.0.0", 8080, None, None)
    following = asyncio.create_task(laptop.follow(clock))
    monkeypatch.setattr(network, "list_adapters", lambda: LAPTOP)
    assert laptop.address is None
    while laptop.address is None:
        clock.advance(RELIST_EVERY_MS)
        await asyncio.sleep(0.01)
    following.cancel()
    assert laptop.address == "10.1.2.3"
