"""Runs the tests that need no browser on the newest Python, which it fetches. Arguments go to pytest."""

import os
import sys

from downloads.tools import BUILD, must, python_here
from environment import PINS, PYTHON, ROOT, install, run

# Named, so that a new release cannot fail a change that has nothing to do with it. Raise it each October.
NEWEST_PYTHON = "3.15"

if __name__ == "__main__":
    install("bundle")
    uv, venv = [PYTHON, "-m", "uv", "--quiet"], BUILD / "newest"
    python, failure = (
        venv / PYTHON.relative_to(PYTHON.parents[1]),
        f"Nothing was installed on {NEWEST_PYTHON}.",
    )
    must(*uv, "venv", "--clear", "--python", python_here(NEWEST_PYTHON), venv, failure=failure)
    project = ["--constraints", PINS.relative_to(ROOT), "--editable", ".[test]"]
    must(*uv, "pip", "install", "--python", python, *project, cwd=ROOT, failure=failure)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    no_browser = ["-q", "-n", 3, "--dist=worksteal", "--ignore=tests/browser"]
    sys.exit(run(python, "-m", "pytest", *no_browser, *sys.argv[1:], cwd=ROOT))
