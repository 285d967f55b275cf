"""Where the downloads begin. It is the `potion-rush` command, for someone who may have no terminal."""

import multiprocessing
import os
import sys
import traceback

import click

from potion_server import cli
from potion_server.words import console, texts
from potion_server.words.refusal import Refusal

_PARENT_PROCESS = -1


def main() -> None:
    if sys.platform == "win32":
        # The download has no python.exe, so a worker is this same program, started with a flag.
        vars(sys)["frozen"] = True
        multiprocessing.freeze_support()
    opens_the_browser = _opens_the_browser(cli.with_its_command(sys.argv[1:]))
    if not opens_the_browser:
        _borrow_a_console()
    has_terminal = sys.stderr and sys.stderr.isatty() and sys.platform != "win32"
    cli.main(prog_name="PotionRush", obj=_show_failure if opens_the_browser and not has_terminal else None)


def _opens_the_browser(arguments: list[str]) -> bool:
    declined = {"--no-browser", "--help"} & set(arguments) or os.environ.get("POTION_RUSH_NO_BROWSER")
    return arguments[0] == "serve" and not declined


def _borrow_a_console() -> None:
    """Windows gives none to a program that is made for a double click, even when it is run from one."""
    if sys.platform == "win32" and not (sys.stdout and sys.stderr):
        import ctypes

        if ctypes.windll.kernel32.AttachConsole(_PARENT_PROCESS):
            screen = open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: PTH123, SIM115
            sys.stdout, sys.stderr = sys.stdout or screen, sys.stderr or screen


def _show_failure(error: Exception) -> None:
    from potion_server.runtime import failure_page

    language = console.language()
    if isinstance(error, Refusal):
        failure_page.show(language, error.message(language))
    elif isinstance(error, click.ClickException):
        failure_page.show(language, error.format_message())
    else:
        details = "".join(traceback.format_exception(error))
        failure_page.show(language, texts.say(language, "plain.no_start_unforeseen"), details)


if __name__ == "__main__":
    main()
