"""The load benchmark still runs, and its relays still carry what the real server does."""

import subprocess
import sys
from pathlib import Path

import pytest

from harness.postgres import need_postgres

pytest.importorskip("socketio")
pytest.importorskip("uvloop")

TINY = "--tablets 8 --seconds 1 --warm-up 0 --pace 10"
SERVERS = ["Potion Rush, 8", "python-socketio relay, 8", "raw uvloop relay, 8"]


def run(flags):
    """What it printed, and its tables' rows by their first cells."""
    command = [sys.executable, "-m", "bench.load", *TINY.split(), *flags.split()]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")

    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines() if line.startswith("|")]
    assert not any("nan" in cell for row in rows for cell in row)
    return done.stdout, {first: rest for first, *rest in rows}


def test_a_tiny_run_of_races_measures_every_server_and_strain():
    printed, cells = run("--play races --lessons 1 --extras full teacher reconnect")
    assert cells["frame"] == SERVERS
    for kind in (
        "out: table",
        "out: you",
        "out: probe",
        "out: verdict",
        "in: shout",
        "in: clear",
        "in: pong",
    ):
        assert "0" not in cells[kind], kind
    assert "got `server_full`" in printed
    assert "got `welcome`" not in printed
    assert "a deal's lateness, p99, with reports and uploads" in cells
    assert "all came back" in printed


def test_the_relays_carry_the_warm_up_too():
    _, cells = run("--play warm-up --extras pages")
    assert cells["frame"] == SERVERS
    for kind in ("out: task", "out: sums", "out: verdict", "in: answer"):
        assert "0" not in cells[kind], kind
    assert "answer to verdict, p99, with every teacher's page open" in cells


def test_corks_are_done_in_a_class_with_a_history():
    _, cells = run("--play year-even --year-lessons 1 --tablets 32 --extras")
    assert {"in: shout", "in: answer", "one class's year, on disk"} <= cells.keys()


def test_deals_are_timed_on_postgresql():
    need_postgres()
    _, cells = run("--play postgres-races --extras")
    assert "a deal's lateness, p99, 8 tablets" in cells
