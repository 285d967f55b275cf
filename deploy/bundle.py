"""Builds the downloads for one system into dist/: `windows`, `linux` or `macos`. It gets its own tools."""

import sys

from environment import PYTHON, ROOT, install, run

if __name__ == "__main__":
    if sys.argv[1:] not in (["windows"], ["linux"], ["macos"]):
        sys.exit("Name one system: python3 deploy/bundle.py windows|linux|macos")
    install("bundle")
    sys.exit(run(PYTHON, "-m", "downloads", sys.argv[1], cwd=ROOT / "deploy"))
