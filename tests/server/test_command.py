"""The real command, in a process of its own."""

import asyncio
import re
import subprocess
import sys
from contextlib import closing

import pytest

from harness.process import COMMAND, ServerProcess, environment, free_port, server_process
from harness.trials.stopping import stop_beside_a_stalled_tablet


def run(*arguments, **variables):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=60
    )


async def test_each_start_prints_a_fresh_link_and_a_sign_in_lasts(tmp_path):
    async with server_process(tmp_path, env={"POTION_RUSH_PUBLIC_URL": "potions.test:81"}) as (
        process,
        client,
    ):
        (first,) = set(re.findall(r"/signin\?token=\S+", process.output))
        assert (await client.stranger.get(first)).status_code == 303
        assert (await client.api("POST", "/api/rooms"))["join_url"].startswith("http://potions.test:81/join/")
        await process.restart()
        assert len(set(re.findall(r"/signin\?token=\S+", process.output))) == 2
        assert (await client.stranger.get("/api/rooms")).status_code == 200
        client.stranger.cookies.clear()
        assert (await client.stranger.get(first)).status_code == 403


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-Break ends a process with another status")
async def test_ctrl_c_stops_it_though_a_tablet_has_stopped_reading_and_the_log_holds_no_name(tmp_path):
    status, _, output = await stop_beside_a_stalled_tablet(tmp_path)
    assert status == 0
    assert "Zenobia" not in output
    assert "Traceback" not in output


async def test_backup_works_while_it_runs_and_a_second_server_is_refused(tmp_path):
    async with server_process(tmp_path / "data") as (_, client):
        await client.room(name="Hedgehogs")
        backup = await asyncio.to_thread(run, "backup", tmp_path / "copy", "--data", tmp_path / "data")
        assert (backup.returncode, b"Hedgehogs" in (tmp_path / "copy").read_bytes()) == (0, True)
        with closing(ServerProcess(tmp_path / "data")) as second:
            second.launch()
            assert await second.exit_status() == 1
            assert "already running" in second.output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "http://potions.test/game"], "no path"),
        (["serve", "--database", "mysql://127.0.0.1/potion"], "sqlite:///FILE"),
        (["--database", f"postgresql://potion:hunter2@127.0.0.1:{free_port()}/potion"], "cannot be used"),
    ],
    ids=["public url", "kind of database", "database away"],
)
def test_a_bad_flag_gets_one_sentence_and_no_password(tmp_path, flags, cause):
    result = run(*flags, POTION_RUSH_DATA=str(tmp_path), POTION_RUSH_HOST="127.0.0.1")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert cause in result.stderr
    assert "hunter2" not in result.stderr
