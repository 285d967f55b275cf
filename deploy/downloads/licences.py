"""One file with the licence of everything in a download that others wrote."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path

FILE_NAME = "LICENCES.txt"
_LICENCE = re.compile("licen[cs]e|copying|notice|authors", re.IGNORECASE)
_INTRODUCTION = "Potion Rush carries the software below, each under its own licence."

_Part = tuple[str, str, list[Path]]  # its name and version, its licence's name, and the texts


def write(folder: Path, packages: Iterable[Path], libraries: Path) -> None:
    sections = [_INTRODUCTION]
    for name, licence, files in (*map(_of_package, packages), *_of_libraries(libraries)):
        if not (licence or files):
            sys.exit(f"{name} names no licence, so it cannot be given out.")
        sections.append(f"{'=' * 78}\n{name}\n{licence}\n{'=' * 78}")
        sections += [file.read_text("utf-8", "replace") for file in files]
    (folder / FILE_NAME).write_text("\n\n".join(sections), "utf-8")


def _of_package(package: Path) -> _Part:
    about = json.loads((package / "info" / "index.json").read_bytes())
    texts = [file for file in sorted(package.glob("info/licenses/**/*")) if _is_text(file)]
    return f"{about['name']} {about['version']}", about.get("license", ""), texts


def _of_libraries(libraries: Path) -> Iterator[_Part]:
    for record in sorted(libraries.glob("*.dist-info")):
        about = Distribution.at(record).metadata
        if about["Name"] != "potion-rush":
            named = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
            texts = [
                file
                for file in sorted(record.rglob("*"))
                if _is_text(file) and _LICENCE.search(str(file.relative_to(record)))
            ]
            yield f"{about['Name']} {about['Version']}", "".join(named).partition("\n")[0], texts


def _is_text(file: Path) -> bool:
    return file.is_file() and file.suffix.lower() not in (".docx", ".rtf")
