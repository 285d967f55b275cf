import asyncio
import re
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import make_url

from harness.client import Room
from harness.cluster import running_cluster
from harness.results import misses
from harness.tablet import PATIENCE_S
from harness.trials import failover
from potion_server.storage.lease import SharedLease
from potion_server.storage.nodes import change_owner
from potion_server.storage.postgres import PostgresDatabase
from potion_server.storage.preferences import load_preferences, save_preference
from tests.support.server import running_server


async def test_play_goes_on_through_each_fault_with_nothing_lost_or_doubled(tmp_path, postgres):
    rows, _ = await failover.trial(tmp_path, postgres, repeats=1, rooms=2)
    assert misses(rows) == []


async def test_either_nodes_link_signs_the_teacher_in_to_both_through_nginx(tmp_path, postgres):
    async with running_cluster(tmp_path, postgres.new_database()) as cluster:
        browser = cluster.client.stranger
        for node in cluster.nodes:
            browser.cookies.clear()
            assert (await browser.get(re.search(r"/signin\S+", node.process.output)[0])).status_code == 303
            for either in cluster.nodes:
                assert (await browser.get(f"{either.client.url}/api/rooms")).status_code == 200
        room = await cluster.client.room(name="Owls")
        assert (await room.live())["name"] == "Owls"
    assert "token=" not in (tmp_path / "nginx.log").read_text()


@pytest.fixture
async def brewing(postgres, clock, no_crashes):
    """A node with a round in play, and the address of its database."""
    url = postgres.new_database()
    async with running_server(url, clock) as server:
        room = await server.staged_room("7/2 9/2", "4 3 1")
        mia = await room.tablet()
        await room.start(mia, cards=2)
        yield url, room, mia


async def test_a_node_refuses_anothers_room_until_it_is_handed_over_still_playing(brewing, clock):
    url, room, mia = brewing
    async with running_server(url, clock) as other:
        there = Room(other, room.code)
        assert await there.refusal("GET") == (503, "not_here")
        await room.client.services.registry.close()
        assert (await mia.next("error"))["error"] == "not_here"
        moved = await there.tablet(token=mia.token)
        assert moved.view["version"] > mia.view["version"]
        assert await moved.shout(7, "4 3") == "brewed"


async def test_a_node_whose_epoch_has_passed_stores_and_announces_nothing(brewing):
    _, room, mia = brewing
    services = room.client.services
    record = services.registry.loaded[room.code].record
    await services.store.write(partial(change_owner, room_id=record.id, epoch=record.epoch, node=None))
    shout = {"id": "once", **mia.claim(7, "4 3")}
    await mia.send_move("shout", **shout)
    assert (await mia.next("error"))["error"] == "not_here"
    assert (mia.verdicts("once"), mia.view["brews"]) == ([], [])

    back = await room.tablet(token=mia.token)
    assert back.view["brews"] == []
    assert await back.move("shout", **shout) == "brewed"


async def test_a_node_that_dies_just_after_another_has_started_leaves_its_rounds_playing(brewing):
    _, room, _ = brewing
    services = room.client.services
    newcomer = SharedLease(services.store, lease_ms=600_000)
    await newcomer.begin(on_lapse=lambda: None)
    # As if the owner never renewed again, and its lease ran out.
    newcomer._lease_ms = 0
    assert not await newcomer.follows_a_restart(services.registry.loaded[room.code].record)
    await newcomer.end()


async def test_a_lease_is_renewed_again_after_a_failure_that_nobody_foresaw(brewing, monkeypatch):
    lease, tries, renewed = SharedLease(brewing[1].client.services.store, 600_000), [], asyncio.Event()
    await lease.begin(on_lapse=lambda: None)

    async def renew():
        tries.append(None)
        if len(tries) == 1:
            raise TimeoutError("no connection came free")
        renewed.set()

    monkeypatch.setattr(lease, "_renew", renew)
    await asyncio.wait_for(renewed.wait(), PATIENCE_S)
    await lease.end()


async def test_nodes_can_save_one_preference_at_the_same_moment(brewing):
    store = brewing[1].client.services.store

    def others_are_waiting(connection):
        return connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar()

    with store.database._patient.begin() as first:
        save_preference(first, "address", "first")
        second = asyncio.create_task(store.write(partial(save_preference, name="address", value="second")))
        while not await store.read(others_are_waiting):
            pass
    await second
    assert (await store.read(load_preferences))["address"] == "second"


async def test_locks_of_a_node_that_fell_silent_in_mid_statement_are_broken(brewing):
    url, room, _ = brewing
    store = room.client.services.store
    with closing(PostgresDatabase(make_url(url))) as silent:
        # A pipeline's statement with no sync after it: the session is not idle, so no timeout ends it.
        wire = silent.engine.raw_connection()
        wire.detach()
        line = wire.dbapi_connection.pgconn
        line.enter_pipeline_mode()
        line.send_query_params(b"SELECT id FROM rooms FOR SHARE", None)
        line.send_flush_request()
        line.flush()
        try:
            while await store.read(_rooms_are_free):
                pass
            async with asyncio.timeout(PATIENCE_S):
                await room.api("PATCH", body={"name": "Owls"})
        finally:
            line.finish()
    assert (await room.api("GET"))["name"] == "Owls"


def _rooms_are_free(connection):
    return connection.exec_driver_sql("SELECT id FROM rooms FOR UPDATE SKIP LOCKED").first()
