"""The terminal: its language, and writing to it in any encoding."""

import io
import locale
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from potion_server.words import texts


def say(key: str, **values: object) -> None:
    write([texts.say(language(), key, **values)], sys.stdout)


def write(lines: Iterable[str], stream: TextIO) -> None:
    text = "".join(f"{line}\n" for line in lines)
    try:
        stream.write(text)
    except UnicodeEncodeError:
        # Redirected output on Windows has a code page that may lack a name's letters. UTF-8 loses none.
        if not isinstance(stream, io.TextIOWrapper):
            raise
        stream.reconfigure(encoding="utf-8", errors="replace")
        stream.write(text)
    stream.flush()


def language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return texts.choose_language(setting.replace(":", ","))
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    # Windows spells the language out, as in "Russian_Russia".
    return texts.choose_language(locale.normalize(name.partition("_")[0]))
