"""Backing up and restoring from the page, and the copies that the server keeps by itself."""

import asyncio
import gzip
import shutil

from harness.client import Room
from potion_server.storage import copies
from potion_server.storage.database import checked_format
from tests.server.test_formats import FORMATS, class_named
from tests.server.test_teachers import invite
from tests.support.classes import DAY_MS, class_names, class_that_has_played, points_in, progress_of
from tests.support.disks import files_holding
from tests.support.server import running_server


async def listed(server):
    return (await server.api("GET", "/api/server/copies"))["copies"]


async def next_morning(server):
    """Returns the copies, once the server has seen that it is a new day."""
    server.clock.advance(DAY_MS)
    await server.api("GET", "/healthz")
    return await listed(server)


async def until_erased(server):
    while (await server.api("GET", "/api/server"))["erasing"]:
        await asyncio.sleep(0.02)


async def restore_copy(server, id):
    return await server.api("POST", f"/api/server/copies/{id}/restore")


async def test_a_copy_is_made_after_each_day_of_use_and_five_are_kept(server):
    room = await server.room()
    assert await next_morning(server) == []
    for day in range(1, 8):
        await room.api("POST", "/roster", {"names": [f"Child {day}"]})
        kept = await next_morning(server)
        assert len(kept) == min(day, 5)
    assert await next_morning(server) == kept
    await restore_copy(server, kept[-1]["id"])
    assert len(await progress_of(room)) == 3


async def test_hunting_for_the_right_day_loses_nothing_for_a_week(server):
    room = await class_that_has_played(server)
    (daily,) = await next_morning(server)
    await server.room("Today's")
    assert daily["played_at"] == daily["at"] - DAY_MS
    first, *_ = [await restore_copy(server, daily["id"]) for _ in range(4)]
    await restore_copy(server, first["replaced"])
    assert await class_names(server) == ["Owls", "Today's"]
    server.clock.advance(7 * DAY_MS)
    await room.api("POST", "/lessons")
    assert {copy["why"] for copy in await next_morning(server)} == {"daily"}


async def test_a_start_makes_the_days_copy_once_and_never_on_a_nearly_full_disk(
    data_folder, clock, monkeypatch
):
    async with running_server(data_folder, clock) as server:
        await (await server.room()).tablet()
    for left_free, made in ((2**60, 0), (0, 1), (0, 1)):
        monkeypatch.setattr(copies, "LEFT_FREE_BYTES", left_free)
        clock.advance(5000)
        async with running_server(data_folder, clock) as server:
            assert len(await listed(server)) == made


async def test_erasing_takes_a_child_or_a_class_out_of_every_copy_and_keeps_the_rest(server, data_folder):
    owls, bees = (
        await class_that_has_played(server),
        await class_that_has_played(server, "Hive", ["Quill", "Di"]),
    )
    (first,) = await next_morning(server)
    hawks = Room(server, (await owls.api("POST", "/move-up", {"name": "Hawks"}))["code"])
    await restore_copy(server, (await next_morning(server))[0]["id"])
    assert len(files_holding(data_folder / "copies", "Zenobia")) == 3
    (data_folder / "copies" / "potion-rush_2020-01-01_08-00-00_daily.sqlite3").write_bytes(b"torn Zenobia")

    await hawks.api("DELETE", "/players/1")
    await bees.api("DELETE")
    await until_erased(server)
    assert [files_holding(data_folder, word) for word in ("Zenobia", "Quill", "Hive")] == [[], [], []]
    assert len(await listed(server)) == 3
    await restore_copy(server, first["id"])
    assert (await class_names(server), await points_in(owls)) == (["Owls"], {"Bo": 0})


async def test_erasing_leaves_whole_a_copy_that_a_backup_tool_has_linked_to(server, data_folder):
    room = await class_that_has_played(server)
    await next_morning(server)
    (copy,) = (data_folder / "copies").iterdir()
    (linked := data_folder / "linked").hardlink_to(copy)
    await room.api("DELETE")
    await until_erased(server)
    assert not linked.samefile(copy)
    assert checked_format(linked) == checked_format(copy) is not None


async def test_a_backup_is_restored_in_mid_lesson_and_that_can_be_undone(server, data_folder):
    owls = await class_that_has_played(server)
    old_key = await server.api("POST", "/api/keys")
    backup, known = (await server.http.get("/api/server/backup")).content, await progress_of(owls)
    await server.api("DELETE", f"/api/keys/{old_key['id']}")
    await server.stranger.get(server.sign_in_path)
    await server.room("Later")
    await owls.api("POST", "/stand-in")
    newcomer = await owls.tablet(name="New")
    await owls.start(newcomer)

    restored = (await server.stranger.post("/api/server/restore", content=backup)).json()
    assert (restored["classes"], await class_names(server), await progress_of(owls)) == (1, ["Owls"], known)
    await newcomer.wait(lambda: newcomer.closed)
    assert (await server.stranger.get("/api/rooms")).status_code == 200
    with_old_key = {"authorization": f"Bearer {old_key['key']}"}
    assert (await server.http.get("/api/rooms", headers=with_old_key)).status_code == 401
    another = await owls.tablet()
    assert (another.player > newcomer.player, another.view["version"] > newcomer.view["version"]) == (
        True,
        True,
    )

    await restore_copy(server, restored["replaced"])
    assert await class_names(server) == ["Later", "Owls"]
    assert (await owls.tablet(token=newcomer.token)).view["phase"] == "paused"
    assert (await owls.tablet(picture="fox")).player == 1  # with no need to ask the teacher
    assert (await owls.api("GET", "/stand-in"))["until"]
    assert list(data_folder.glob("*.scratch/*")) == []


async def test_an_old_backup_from_another_laptop_is_restored_and_outlasts_a_restart(data_folder, clock):
    async with running_server(data_folder, clock) as server:
        await server.stranger.get(server.sign_in_path)
        await server.stranger.post("/api/server/restore", content=(FORMATS / "0001.sqlite3").read_bytes())
        assert (await server.stranger.get("/api/rooms")).status_code == 200
    async with running_server(data_folder, clock) as server:
        assert await points_in((await class_named(server, "Совы"))[0]) == {"Mia": 7, "Лев": 7, "Bo": 0}


async def test_a_restore_that_is_refused_disturbs_nobody(server, tmp_path):
    room, good = await server.room("Owls"), (FORMATS / "0002.sqlite3").read_bytes()
    tablet = await room.tablet()
    for content, why in (
        (b"", "not_a_backup"),
        (b"Name\nAda\n" * 100, "not_a_backup"),
        (good[:10_000], "not_a_backup"),
        (good.replace(b"0002", b"9999"), "backup_too_new"),
        (gzip.compress(good), "class_file_is_no_backup"),
    ):
        assert (await server.http.post("/api/server/restore", content=content)).json()["error"] == why
    shutil.copy(FORMATS / "0002.sqlite3", tmp_path / "data" / "other")
    assert (await server.http.post("/api/server/copies/other/restore")).json()["error"] == "no_such_copy"
    await invite(server)
    for method, path in (("GET", "backup"), ("GET", "copies"), ("POST", "restore")):
        assert (await server.stranger.request(method, f"/api/server/{path}")).status_code == 403
    assert (await class_names(server), await listed(server), tablet.closed) == (["Owls"], [], False)
