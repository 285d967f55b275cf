"""The project as others install it, run away from the checkout."""

import asyncio
import os
import re
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.async_api import expect

from harness.child_driver import Tablet
from harness.process import server_process
from harness.tools import need

ROOT = Path(__file__).parents[2]
WHERE = "import potion_client; print(potion_client.STATIC)"


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    need((ROOT / ".git").exists(), "a git checkout")
    return f"git+{ROOT.as_uri()}"


def install(source, folder):
    """The libraries are borrowed from this environment, but not its link to the checkout."""
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
    pip("--python", folder / "env", "install", "--no-deps", source(folder))
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))
    return Path(paths["scripts"], "potion-rush")


@pytest.mark.skipif(
    not os.environ.get("CI"), reason="it builds with packages from the network, so only in CI"
)
@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_copy_serves_a_playable_game(source, tmp_path, devices, monkeypatch):
    command = await asyncio.to_thread(install, source, tmp_path)
    monkeypatch.chdir(tmp_path)
    async with server_process(tmp_path / "installed", command=[command]) as (process, client):
        room = await client.staged_room("7/2", "4 3")
        child = await Tablet.join(
            await devices.tablet(), f"http://classroom.test:{process.port}/join/{room.code}"
        )
        teacher = await devices.page()
        await teacher.goto(re.search(r"http://\S+/signin\S+", process.output)[0])
        await expect(teacher.get_by_role("button").first).to_be_visible()
        await room.start(cards=2)
        await child.shout(7, 4, 3)
        await child.wait_for("end")
        assert (await room.api("GET", "/report.json"))["players"][0]["points"] == 7
        assert str(ROOT) not in subprocess.check_output([command.with_name("python"), "-c", WHERE], text=True)
