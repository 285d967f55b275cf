"""The project's own virtual environment, made on first use. It needs nothing but Python."""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = ROOT / "deploy" / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def install(extras: str = "") -> None:
    """Installs the project, unless that is done already: later starts need no internet."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Potion Rush needs Python 3.11 or later: https://www.python.org/downloads/")
    recipe = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()[:16]
    marks = [VENV / f"installed-{wanted}-{extra}" for extra in ("", *extras.split(","))]
    if all(mark.exists() for mark in marks) and PYTHON.exists():
        return
    print("Installing Potion Rush. This needs the internet, once.", flush=True)
    if run(sys.executable, "-m", "venv", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f"{ROOT}[{extras}]" if extras else ROOT
    if run(PYTHON, "-m", "pip", "install", "--quiet", "--constraint", PINS, "--editable", project):
        sys.exit("The installation failed; the cause is above. Is this computer online?")
    for mark in marks:
        mark.touch()


def run(*command: object, cwd: object = None) -> int:
    """Returns the command's exit status. Ctrl-C reaches it too, and it is given time to stop."""
    with subprocess.Popen([str(part) for part in command], cwd=str(cwd) if cwd else None) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue
