"""The pages' files. Scripts and styles go out without comments or indentation, for crowded Wi-Fi."""

import re
import zlib
from functools import lru_cache
from pathlib import Path

import anyio.to_thread
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

_OPENING_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)\*/[ \t]*)?", re.MULTILINE)
_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)


def lean(source: str) -> str:
    """Without what opens a line and is only for readers. Each line keeps its number, for stack traces.

    A source with a string that runs over a line's end is left whole, since any line could be inside it.
    """
    code = _OPENING_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    has_long_string = any(line.count("`") % 2 or line.endswith("\\") for line in code.split("\n"))
    return source if has_long_string else code


@lru_cache(maxsize=512)
def _lean_file(path: Path, changed_ns: int) -> str:
    """By its time too, so that an edit shows at the next reload."""
    return lean(path.read_text(encoding="utf-8"))


def _as_served(path: Path) -> bytes:
    """A stylesheet comes with the neighbours that it imports in their places."""

    def read(each: Path) -> str:
        return _lean_file(each, each.stat().st_mtime_ns)

    return _IMPORT.sub(lambda imported: read(path.with_name(imported[1])), read(path)).encode()


class LeanFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith((".js", ".css")):
            return await super().get_response(path, scope)
        # The file's own date would not tell of a change in one that it imports.
        response = await super().get_response(path, {**scope, "headers": []})
        if not isinstance(response, FileResponse):
            return response
        body = await anyio.to_thread.run_sync(_as_served, Path(response.path))
        validator = Headers({"etag": f'"{zlib.crc32(body):x}-{len(body):x}"'})
        if self.is_not_modified(validator, Headers(scope=scope)):
            return NotModifiedResponse(validator)
        return Response(body, headers=validator, media_type=response.media_type)
