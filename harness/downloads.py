"""The downloads in dist/, put where a teacher would put them. Those for Windows run under Wine elsewhere."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness.browser_stub import BrowserStub
from harness.process import READY_WITHIN_S, environment

DIST = Path(__file__).parents[1] / "dist"
# The file, and the program inside it.
DOWNLOADS = {
    "windows": ("potion-rush-windows.zip", "PotionRush.exe"),
    "windows-setup": ("potion-rush-windows-setup.exe", "PotionRush.exe"),
    "linux": ("potion-rush-linux.tar.xz", "potion-rush/PotionRush"),
    "macos": ("potion-rush-macos-untested.tar.xz", "Potion Rush.app/Contents/MacOS/PotionRush"),
}


@dataclass(frozen=True)
class Laptop:
    """A home folder with spaces and Cyrillic in its name, and the way to run a program there."""

    home: Path
    variables: dict
    wine: tuple = ()

    def path(self, path):
        """As the program would write it."""
        return f"Z:{path}".replace("/", "\\") if self.wine else str(path)

    def run(self, program, *arguments):
        command = [*self.wine, str(program), *arguments]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(
            command, env=environment(**self.variables), timeout=300, encoding="utf-8", **streams
        )

    def put(self, download):
        """Unpacks or installs it, and returns the program."""
        file, program = DOWNLOADS[download]
        folder = self.home / "Potion Rush"
        if file.endswith(".exe"):
            self.install().check_returncode()
        elif file.endswith(".zip"):
            shutil.unpack_archive(DIST / file, folder)
        else:
            folder.mkdir(exist_ok=True)
            subprocess.run(["tar", "-xf", DIST / file, "-C", folder], check=True)
        return folder / program

    def install(self):
        # NSIS takes the folder with no quotes, so its words go as separate arguments.
        folder = f"/D={self.path(self.home / 'Potion Rush')}".split(" ")
        return self.run(DIST / DOWNLOADS["windows-setup"][0], "/S", *folder)

    def uninstall(self, program):
        self.run(program.with_name("Uninstall.exe"), "/S").check_returncode()
        # It hands over to a copy of itself, and returns at once.
        give_up_at = time.monotonic() + READY_WITHIN_S
        while (program.parent.exists() or self.shortcuts()) and time.monotonic() < give_up_at:
            time.sleep(0.1)

    def shortcuts(self):
        user = Path(self.variables["WINEPREFIX"], "drive_c", "users") if self.wine else Path.home()
        places = ("Desktop", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs")
        return [
            found
            for place in places
            for found in user.glob(f"{'*/' * bool(self.wine)}{place}/Potion Rush.lnk")
        ]

    def browser(self):
        stub = BrowserStub(self.home.parent, windows=bool(self.wine) or sys.platform == "win32")
        stub.command = self.path(stub.command)
        return stub


@contextmanager
def laptop_for(download, scratch):
    (home := scratch / "Мои игры 1").mkdir()
    # Whatever Python this machine has must make no difference.
    other_python = {"PYTHONHOME": str(scratch), "PYTHONPATH": str(scratch)}
    if not download.startswith("windows"):
        yield Laptop(home, {**other_python, "PATH": str(home)})
    elif sys.platform == "win32":
        yield Laptop(home, other_python)
    else:
        with _wine(scratch) as variables:
            yield Laptop(home, other_python | variables, ("wine",))


@contextmanager
def _wine(scratch):
    if not shutil.which("wine"):
        sys.exit("This needs Wine. On Debian: sudo apt install --no-install-recommends wine wine64")
    variables = {
        "WINEPREFIX": str(scratch / "wine"),
        "HOME": str(scratch),  # or the shortcut would go on the developer's own desktop
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
    }

    def run(*command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.run(command, env=os.environ | variables, timeout=300, **quiet)

    (scratch / "wine").mkdir()
    try:
        # Kept running, so that its services start once and hold no program's output open.
        for command in (
            ["wineserver", "--persistent"],
            ["wine", "wineboot", "-i"],
            ["wine", "winecfg", "-v", "win10"],
        ):
            run(*command).check_returncode()
        yield variables
    finally:
        run("wineserver", "--kill")  # only this prefix's
        run("wineserver", "--wait")
