"""The `potion-rush` command.

The server is imported only by the commands that need it, since that takes most of a second.
"""

import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from potion_server.runtime import process
from potion_server.runtime.limits import MAX_TABLETS
from potion_server.sheets.commands import deck, roster
from potion_server.words import console
from potion_server.words.refusal import Refusal


def _flag(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(f"--{name}", envvar=f"POTION_RUSH_{name.upper().replace('-', '_')}", **details)


_data = _flag(
    "data", type=click.Path(file_okay=False, path_type=Path), help="The folder for classes and results."
)
_database = _flag(
    "database", metavar="URL", help="A database to use instead: sqlite:///FILE or postgresql://..."
)


def with_its_command(args: list[str]) -> list[str]:
    serves = not args or (args[0].startswith("-") and args[0] not in ("--help", "--version"))
    return ["serve", *args] if serves else args


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, with_its_command(args))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.exceptions.Exit:
            raise
        except Exception as error:
            if show_failure := ctx.obj:  # a download's, when nobody would see standard error
                show_failure(error)
            if not isinstance(error, Refusal):
                raise
            console.write([error.message(console.language())], sys.stderr)
            ctx.exit(1)


@click.group(cls=_Commands, commands=[deck, roster])
@click.version_option(package_name="potion-rush")
def main() -> None:
    """Potion Rush, a classroom maths game. With no command, it serves the game."""


@main.command()
@_flag("host", default="0.0.0.0", help="The address to listen on. By default, all of them.")
@_flag(
    "port",
    type=click.IntRange(0, 65535),
    help="By default the one used last, else 8080 or the next free one.",
)
@_data
@_database
@_flag("public-url", metavar="URL", help="The address that tablets reach, if it is not this machine's own.")
@_flag("no-browser", is_flag=True, help="Do not open the teacher's page.")
@_flag(
    "max-tablets", type=click.IntRange(1), default=MAX_TABLETS, help="Past this many, newcomers are refused."
)
def serve(
    data: Path | None, database: str | None, public_url: str | None, no_browser: bool, **flags: Any
) -> None:
    """Serve the game. Each flag can also come from POTION_RUSH_<FLAG>."""
    from potion_server import serving
    from potion_server.runtime import log
    from potion_server.storage.location import locate

    options = serving.Options(
        locate(data, database),
        public_url=_origin(public_url) if public_url else None,
        teacher_key=os.environ.get("POTION_RUSH_TEACHER_KEY"),
        **flags,
    )
    with log.writing(options.log_file):
        process.run(serving.serve(options, open_browser=not no_browser))


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data
@_database
def backup(file: Path, data: Path | None, database: str | None) -> None:
    """Copy all classes and results to FILE. The server may be running."""
    from potion_server.storage.backups import back_up
    from potion_server.storage.location import locate

    source = locate(data, database)
    if not isinstance(source, Path):
        raise Refusal("use_pg_dump")
    back_up(source, file.absolute())
    console.say("console.backed_up", path=file)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data
@_database
def restore(file: Path, data: Path | None, database: str | None) -> None:
    """Put the backup FILE in place of all classes and results. Stop the server first."""
    from potion_server.storage import backups
    from potion_server.storage.location import locate

    live = locate(data, database)
    if not isinstance(live, Path):
        raise Refusal("use_pg_restore")
    kept = backups.restore(file.absolute(), live)
    console.say("console.restored", path=file)
    if kept:
        console.say("console.replaced_is_kept", path=kept)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("url")
def copy_to_postgres(file: Path, url: str) -> None:
    """Copy the SQLite database FILE, or a backup, into an empty PostgreSQL database."""
    from potion_server.storage.location import locate
    from potion_server.storage.postgres import PostgresDatabase

    location = locate(None, url)
    if isinstance(location, Path):
        raise Refusal("bad_database_url")
    with closing(PostgresDatabase(location)) as target:
        console.say("console.copied", classes=target.copy_in(file.absolute()), path=target.name)


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"http://{url}")
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and parts.path in ("", "/")
        ):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise Refusal("bad_public_url", url=url)
