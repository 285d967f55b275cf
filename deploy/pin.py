"""Writes constraints.txt from pyproject.toml. Pins stay where they can; `--upgrade` takes the newest."""

import sys

from environment import OLDEST_PYTHON, PINS, PYTHON, ROOT, install, run

if __name__ == "__main__":
    install("bundle")
    every_use = ["--universal", "--all-extras", "--python-version", ".".join(map(str, OLDEST_PYTHON))]
    output = ["--quiet", "--no-annotate", "--custom-compile-command", "python3 deploy/pin.py", "-o", PINS]
    sys.exit(
        run(
            PYTHON,
            "-m",
            "uv",
            "pip",
            "compile",
            "pyproject.toml",
            *every_use,
            *output,
            *sys.argv[1:],
            cwd=ROOT,
        )
    )
