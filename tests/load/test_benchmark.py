"""The load benchmark still runs, and its relays still carry what the real server does."""

import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("socketio")
pytest.importorskip("uvloop")

TINY = "--tablets 8 --seconds 1 --warm-up 0 --pace 10 --lessons 1 --extras full teacher reconnect"


def test_a_tiny_run_measures_every_server_and_scenario():
    command = [sys.executable, "-m", "bench.load", *TINY.split()]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")

    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines() if line.startswith("|")]
    cells = {first: rest for first, *rest in rows}
    assert cells["frame"] == ["Potion Rush, 8", "python-socketio relay, 8", "raw uvloop relay, 8"]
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
    assert not any("nan" in cell for row in rows for cell in row)
    assert "got `server_full`" in done.stdout
    assert "got `welcome`" not in done.stdout
    assert "a deal's lateness, p99, with reports and uploads" in cells
    assert "all came back" in done.stdout
