"""The pages' files. Scripts and styles go out without comments or indentation, for crowded Wi-Fi."""

import re
from functools import lru_cache
from pathlib import Path

import anyio.to_thread
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_OPENING_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)\*/[ \t]*)?", re.MULTILINE)


def lean(source: str) -> str:
    """Without what opens a line and is only for readers. Each line keeps its number, for stack traces.

    A source with a string that runs over a line's end is left whole, since any line could be inside it.
    """
    code = _OPENING_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    has_long_string = any(line.count("`") % 2 or line.endswith("\\") for line in code.split("\n"))
    return source if has_long_string else code


@lru_cache(maxsize=512)
def _lean_file(path: Path, etag: str) -> bytes:
    """`etag` changes with the file, so an edit shows at the next reload."""
    return lean(path.read_text(encoding="utf-8")).encode()


class LeanFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if not isinstance(response, FileResponse) or not path.endswith((".js", ".css")):
            return response
        validators = {name: response.headers[name] for name in ("etag", "last-modified")}
        body = await anyio.to_thread.run_sync(_lean_file, Path(response.path), validators["etag"])
        return Response(body, headers=validators, media_type=response.media_type)
