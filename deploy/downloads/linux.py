"""An archive for Linux."""

from collections.abc import Iterator
from pathlib import Path

from downloads import licences, runtime
from downloads.tools import DIST, HERE, compile_c


def build(work: Path) -> Iterator[Path]:
    program, packages = work / "potion-rush", runtime.python_packages("linux-64")
    inside = program / runtime.FOLDER
    runtime.add_unix_python(inside, packages)
    runtime.add_libraries(inside, "x86_64-manylinux_2_28")
    licences.write(program, packages.values(), inside / runtime.LIBRARIES)
    folder = f'-DRUNTIME="{runtime.FOLDER}"'
    compile_c("x86_64-linux-gnu.2.28", program / "PotionRush", folder, HERE / "launch_linux.c")
    yield runtime.pack_tar(program, DIST / "potion-rush-linux.tar.xz")
