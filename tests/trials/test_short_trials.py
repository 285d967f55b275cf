"""Short, seeded forms of the long trials."""

import asyncio
import subprocess
import sys

from harness.results import misses
from harness.trials import soak
from tests.trials import bad_wifi, fuzz, kills, school_days
from tests.trials.caps import Tally


async def test_kills_lose_nothing(tmp_path):
    assert not misses(await kills.trial(tmp_path, kills=2))


async def test_a_class_stays_in_order_whatever_anyone_does(tmp_path, no_crashes):
    assert not misses(await school_days.trial(tmp_path, seeds=2))


async def test_games_end_and_tablets_agree_on_bad_wifi(tmp_path):
    rounds = [{"deal_every_ms": 100, "potions": 4, "even": True}]
    assert not misses(await bad_wifi.trial(tmp_path, rounds, faults_per_second=20, silence_s=1))


async def test_spoilt_frames_bodies_and_files_harm_nothing(tmp_path):
    assert not misses(await fuzz.server_trial(tmp_path, frames=640, requests=250, files=60))


async def test_rooms_and_sockets_leave_nothing_behind(tmp_path):
    rows, _ = await soak.trial(tmp_path, soak_s=1, lesson_s=0.6, put_away_ms=400, samples=0)
    assert not misses(rows)


def test_growth_under_load_is_caught():
    def readings(growth):
        return [dict.fromkeys(("memory_mb", "tasks", "files"), 50 + growth * n) for n in range(20)]

    assert not misses(soak.flatness_rows(readings(0)))
    assert len(misses(soak.flatness_rows(readings(10)))) == 3


async def test_a_process_past_the_memory_cap_is_stopped():
    tally = Tally("greedy")
    with subprocess.Popen(
        [sys.executable, "-c", "import time; kept = b'x' * 10**8; time.sleep(30)"]
    ) as greedy:
        async with tally.memory_capped(greedy.pid, cap_mb=60):
            assert await asyncio.to_thread(greedy.wait)
    assert "grew to" in tally.faults[0]
