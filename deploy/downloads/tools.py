"""The programs that a build runs, and where it keeps what it has fetched."""

import hashlib
import os
import re
import sys
from pathlib import Path

from environment import PYTHON, ROOT, run

HERE = Path(__file__).parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"


def must(*command: object, cwd: Path | None = None, failure: str) -> None:
    if run(*command, cwd=cwd):
        sys.exit(f"{failure} The cause is above.")


def from_conda_forge(spec: str, platform: str | None = None) -> Path:
    """A folder in which `spec` is installed for this machine, or else only unpacked for `platform`."""
    fetcher = HERE / "conda.py"
    stamp = hashlib.sha256(fetcher.read_bytes() + bytes(ROOT)).hexdigest()[:8]
    folder = BUILD / "fetched" / "-".join([*re.findall(r"\w+", spec), platform or "here", stamp])
    if not (done := folder.with_suffix(".done")).exists():
        failure = f"{spec} could not be had from conda-forge. Is this computer online?"
        must(PYTHON, "-P", fetcher, spec, folder, *filter(None, [platform]), failure=failure)
        done.touch()
    return folder


def python_here(version: str) -> Path:
    folder = from_conda_forge(f"python {version}.*")
    return folder / ("python.exe" if sys.platform == "win32" else "bin/python")


def compile_c(target: str, output: Path, *arguments: object) -> None:
    """Zig's C compiler makes programs for any system, on any system."""
    # Zig first builds its own resource compiler. Unoptimised, that takes seconds and not minutes.
    os.environ["ZIG_DEBUG_CMD"] = "1"
    compiler = [PYTHON, "-m", "ziglang", "cc", "-target", target, "-Os", "-s", "-Wall", "-Werror"]
    must(*compiler, "-o", output, *arguments, failure="The launcher could not be compiled.")
