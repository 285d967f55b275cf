"""For Windows: a zip that runs from any folder, and an installer for one user."""

import locale
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from downloads import icon, licences, runtime
from downloads.tools import DIST, HERE, compile_c, from_conda_forge, must
from potion_server.words import texts

_PYTHON_NAME = f"python{runtime.PYTHON.replace('.', '')}"
_UNUSED_DLLS = ("vcamp", "vccorlib", "concrt")
_LANGUAGES = sorted(texts.languages("download"), key=lambda language: language != texts.DEFAULT_LANGUAGE)
_NSIS_NAMES = {"pt-BR": "PortugueseBR"}  # where it is not the language's name in English


def build(work: Path) -> Iterator[Path]:
    program, packages = work / "program", runtime.python_packages("win-64")
    inside = program / runtime.FOLDER
    _add_python(inside, packages)
    runtime.add_libraries(inside, "x86_64-pc-windows-msvc")
    licences.write(program, packages.values(), inside / runtime.LIBRARIES)
    icon.write(work / "icon.ico")
    _compile_launcher(work, program / "PotionRush.exe")
    yield Path(shutil.make_archive(str(DIST / "potion-rush-windows"), "zip", program))
    yield _make_installer(work, DIST / "potion-rush-windows-setup.exe")


def _add_python(inside: Path, packages: dict[str, Path]) -> None:
    python = packages["python"]
    shutil.copytree(python / "DLLs", inside, ignore=shutil.ignore_patterns(*runtime.UNUSED_EXTENSIONS))
    for package in packages.values():
        for library in (*package.glob("*.dll"), *package.glob("Library/bin/*.dll")):
            if not library.name.startswith(_UNUSED_DLLS):
                shutil.copy2(library, inside)
    runtime.write_search_path(inside / f"{_PYTHON_NAME}._pth", ".", ".")
    runtime.add_standard_library(python / "Lib", inside)


def _compile_launcher(work: Path, launcher: Path) -> None:
    def escaped(text: str) -> str:
        return "".join(
            each if each.isascii() and each not in '"\\' else f"\\u{ord(each):04x}" for each in text
        )

    rows = [
        f'{{{_windows_number(language)}, L"{escaped(texts.say(language, "download.not_unpacked"))}"}}'
        for language in _LANGUAGES
    ]
    definitions = {
        "RUNTIME": f'L"{runtime.FOLDER}"',
        "PYTHON_DLL": f'L"{_PYTHON_NAME}.dll"',
        "NOT_UNPACKED": ", ".join(rows),
        "VERSION_TEXT": f'"{runtime.VERSION}"',
        "VERSION_NUMBERS": ",".join(_version_numbers()),
    }
    (work / "build.h").write_text("".join(f"#define {name} {value}\n" for name, value in definitions.items()))
    code, resources, _ = (
        shutil.copy(HERE / f"launch_windows.{kind}", work) for kind in ("c", "rc", "manifest")
    )
    # In two steps, since with no C library Zig would offer no headers either.
    target, compiled = "x86_64-windows-gnu", work / "launcher.obj"
    compile_c(target, compiled, "-c", "-fno-builtin", "-fno-stack-protector", code)
    linking = ["-nostdlib", "-municode", "-Wl,--subsystem,windows", "-lkernel32", "-luser32", "-lshell32"]
    compile_c(target, launcher, compiled, resources, *linking)


def _windows_number(language: str) -> int:
    """Windows' number for the language, whatever the region."""
    prefix = f"{texts.locale_of(language).language}_"
    return (
        next(number for number, name in locale.windows_locale.items() if f"{name}_".startswith(prefix))
        & 0x3FF
    )


def _version_numbers() -> list[str]:
    return [*re.findall(r"\d+", runtime.VERSION)[:3], "0"]


def _make_installer(work: Path, installer: Path) -> Path:
    lines = [f'!define {name} "{value}"' for name, value in _installer_names(installer).items()]
    lines.append("!macro LANGUAGES")
    for language in _LANGUAGES:
        name = _NSIS_NAMES.get(language) or texts.locale_of(language).get_language_name("en")
        warning = texts.say(language, "download.still_running").replace('"', '$\\"')
        lines += [
            f'!insertmacro MUI_LANGUAGE "{name}"',
            f'LangString StillRunning ${{LANG_{name}}} "{warning}"',
        ]
    (work / "build.nsh").write_text("\n".join([*lines, "!macroend\n"]), "utf-8-sig")
    must(
        _makensis(), "-V2", "-WX", shutil.copy(HERE / "installer.nsi", work), failure="No installer was made."
    )
    return installer


def _installer_names(installer: Path) -> dict[str, object]:
    return {
        "INSTALLER": installer,
        "VERSION": runtime.VERSION,
        "VERSION_NUMBERS": ".".join(_version_numbers()),
        "LICENCES": licences.FILE_NAME,
    }


def _makensis() -> str | Path:
    """The system's, since Debian's can make a 64-bit installer, which Wine runs with no 32-bit libraries."""
    if found := shutil.which("makensis"):
        return found
    return from_conda_forge("nsis") / ("NSIS/makensis.exe" if sys.platform == "win32" else "bin/makensis")
