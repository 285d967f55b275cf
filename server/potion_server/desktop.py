"""Where the downloads begin. It is the `potion-rush` command, for someone who may have no terminal."""

import multiprocessing
import os
import sys
import traceback

import click

from potion_server import cli
from potion_server.words import console, texts
from potion_server.words.refusal import Refusal


def main() -> None:
    if sys.platform == "win32":
        # The download has no python.exe, so a worker is this same program, started with a flag.
        vars(sys)["frozen"] = True
        multiprocessing.freeze_support()
    cli.main(prog_name="PotionRush", obj=_show_failure if _has_only_a_browser() else None)


def _has_only_a_browser() -> bool:
    arguments = sys.argv[1:]
    serves = not arguments or arguments[0].startswith("-") or arguments[0] == "serve"
    no_browser = "--no-browser" in arguments or os.environ.get("POTION_RUSH_NO_BROWSER")
    return serves and not no_browser and not (sys.stderr and sys.stderr.isatty())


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
