"""What every download holds beside its launcher: Python's standard library, the game and its libraries."""

import re
import shutil
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from babel.core import get_global

from downloads.tools import from_conda_forge, must, python_here
from environment import PINS, ROOT
from potion_server.words import texts

PYTHON = "3.13"
VERSION = version("potion-rush")
# Named for its version, so that a download unpacked over an older one mixes with none of its files.
FOLDER = f"runtime-{VERSION}"
STANDARD_LIBRARY = f"python{PYTHON.replace('.', '')}.zip"
LIBRARIES = "libraries"

# conda-forge's Python asks for these, for parts that are left out or that the system has.
_UNUSED_PACKAGES = re.compile(
    r"tk|readline|ncurses|zstd|tzdata|ca-certificates|python_abi|libpython|ld_impl.*|libgcc|libgomp|_openmp.*"
    r"|ucrt|vc|vcomp14"
)
_UNUSED_MODULES = (
    *("test", "idlelib", "tkinter", "turtle*", "ensurepip", "venv", "pydoc_data", "curses", "_pyrepl"),
    *("site-packages", "lib-dynload", "config-*", "__pycache__"),
)
# Without _wmi, Python asks Windows its version in a way that neither hangs nor crashes Wine.
UNUSED_EXTENSIONS = ("*test*", "xx*", "_tkinter*", "_curses*", "readline*", "_wmi*", "*.ico")


def python_packages(platform: str) -> dict[str, Path]:
    folders = sorted(from_conda_forge(f"python {PYTHON}.*", platform).iterdir())
    return {folder.name: folder for folder in folders if not _UNUSED_PACKAGES.fullmatch(folder.name)}


def add_standard_library(source: Path, runtime: Path) -> None:
    """As one file, which is much quicker to unpack and for a virus scanner to pass."""
    loose = runtime / "standard"
    shutil.copytree(source, loose, ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
    _compile(loose)
    with zipfile.ZipFile(runtime / STANDARD_LIBRARY, "w") as archive:
        for module in sorted(loose.rglob("*.pyc")):
            archive.write(module, module.relative_to(loose))
    shutil.rmtree(loose)


def add_libraries(runtime: Path, target: str) -> None:
    """`target` is uv's name for the system."""
    libraries, uv = runtime / LIBRARIES, [sys.executable, "-m", "uv", "--quiet", "--no-config"]
    wheels = runtime / "wheels"
    must(
        *uv,
        "build",
        "--wheel",
        "--build-constraints",
        PINS.name,
        "-o",
        wheels,
        ROOT,
        cwd=PINS.parent,
        failure="No wheel was built.",
    )
    must(
        *(*uv, "pip", "install", "--python", python_here(PYTHON), "--python-platform", target),
        *("--target", libraries, "--link-mode", "copy", "--only-binary", ":all:", "--constraints", PINS.name),
        *(*wheels.glob("*.whl"), "tzdata"),
        cwd=PINS.parent,  # uv would split a path with spaces
        failure="The libraries could not be installed.",
    )
    for needless in (wheels, libraries / "bin", libraries / "Scripts"):
        shutil.rmtree(needless, ignore_errors=True)
    # The first names this machine's folders, and the rest are only for building and checking.
    for pattern in ("direct_url.json", "RECORD", ".lock", "*.pyi", "*.pyx", "*.px[di]", "*.[ch]", "*.cpp"):
        for file in libraries.rglob(pattern):
            file.unlink()
    _keep_only_our_locales(libraries / "babel" / "locale-data")
    _compile(libraries, keep_sources_in=libraries / "potion_server" / "storage" / "migrations")


def add_unix_python(runtime: Path, packages: dict[str, Path]) -> None:
    """As `bin/potion-rush`, which is the name that the firewall then shows."""
    python, home = packages["python"], Path("lib", f"python{PYTHON}")
    extensions = home / "lib-dynload"
    shutil.copytree(
        python / extensions, runtime / extensions, ignore=shutil.ignore_patterns(*UNUSED_EXTENSIONS)
    )
    for package in packages.values():
        for shared in (*package.glob("lib/*.so*"), *package.glob("lib/*.dylib")):
            if not shared.name.startswith("libpython"):  # the program has it built in
                shutil.copy2(shared, runtime / "lib", follow_symlinks=False)
    (runtime / "bin").mkdir()
    shutil.copy2(python / "bin" / home.name, runtime / "bin" / "potion-rush")
    write_search_path(runtime / "bin" / "potion-rush._pth", "..", extensions.as_posix())
    add_standard_library(python / home, runtime)


def write_search_path(file: Path, runtime: str, extensions: str) -> None:
    """With this file, Python ignores any other Python on the computer, and its variables."""
    file.write_text("".join(f"{runtime}/{part}\n" for part in (STANDARD_LIBRARY, extensions, LIBRARIES)))


def pack_tar(folder: Path, archive: Path) -> Path:
    def as_anybodys(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    with tarfile.open(archive, "w:xz", preset=3) as packed:
        packed.add(folder, folder.name, filter=as_anybodys)
    return archive


def _keep_only_our_locales(folder: Path) -> None:
    """Those of each language that has a catalogue, in all of its regions, and their parents."""
    ours = {"root", *(texts.locale_of(language).language for language in texts.languages())}
    parents = get_global("parent_exceptions")  # such as `no` for `nb`
    ours |= {parent.partition("_")[0] for child, parent in parents.items() if child.partition("_")[0] in ours}
    for file in folder.glob("*.dat"):
        if file.stem.partition("_")[0] not in ours:
            file.unlink()


def _compile(folder: Path, keep_sources_in: Path | None = None) -> None:
    """Compiled files replace the sources, so that even a first start from a read-only folder is quick."""
    compiling = [
        python_here(PYTHON),
        "-I",
        "-W",
        "ignore",
        "-m",
        "compileall",
        "-q",
        "-b",
        "-j0",
        "-s",
        folder,
    ]
    must(*compiling, folder, failure="The modules could not be compiled.")
    for source in list(folder.rglob("*.py")):
        is_kept = keep_sources_in in source.parents
        (source.with_suffix(".pyc") if is_kept else source).unlink()
