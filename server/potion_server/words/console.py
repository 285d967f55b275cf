"""The terminal: its language, and writing to it in any encoding."""

import io
import locale
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from potion_server.words import texts
from potion_server.words.bidi import unmarked

_SECTIONS = ("console", "error", "sheet", "plain")


def say(key: str, **values: object) -> None:
    write([texts.say(language(), key, **values)], sys.stdout)


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # a program that Windows started by a double click has no console
        return
    text = "".join(f"{unmarked(line)}\n" for line in lines)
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
            return texts.choose_language(setting.replace(":", ","), *_SECTIONS)
    return texts.choose_language(_system_locale(), *_SECTIONS)


def _system_locale() -> str | None:
    if sys.platform == "win32":
        import ctypes

        # The language of its menus. Python's locale is only that of its dates and numbers.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    try:
        return locale.getlocale()[0]
    except ValueError:
        return None
