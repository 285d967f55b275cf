"""Installs what the tests need, and runs them. Arguments go to pytest."""

import os
import shutil
import sys

from environment import PYTHON, ROOT, install, run

HAS_CHROMIUM = "from harness.chromium import find_chromium; raise SystemExit(not find_chromium())"
NO_BROWSER = """
The browser tests need Chromium or Chrome, and none was found or could be downloaded.
Install one (Debian: sudo apt install chromium-headless-shell), or name yours in POTION_RUSH_CHROMIUM,
and run this again."""

if __name__ == "__main__":
    install("test")
    # The tests start many servers, and each would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if run(PYTHON, "-c", HAS_CHROMIUM, cwd=ROOT) and run(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit(NO_BROWSER)
    # axe-core comes from npm. Without Node, the accessibility tests are skipped and say so.
    if (npm := shutil.which("npm")) and not (ROOT / "node_modules" / "axe-core").exists():
        run(npm, "ci", "--no-audit", "--no-fund", "--loglevel=error", cwd=ROOT)
    # One more than the cores, since many tests spend their time waiting for a browser or a server.
    workers = min(4, (os.cpu_count() or 1) + 1)
    sys.exit(
        run(PYTHON, "-m", "pytest", "-q", "-rs", "-n", workers, "--dist=worksteal", *sys.argv[1:], cwd=ROOT)
    )
