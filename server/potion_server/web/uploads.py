"""A file that a teacher sends as the whole body of a request."""

from starlette.requests import Request

from potion_server.sheets.reader import MAX_FILE_BYTES, too_large_a_file
from potion_server.web.services import read_bytes
from potion_server.words.refusal import Refusal


async def read_upload(request: Request) -> bytes:
    # A form's wrapping would be read as rows of the table.
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise Refusal("file_in_form", 415)
    try:
        return await read_bytes(request, MAX_FILE_BYTES)
    except Refusal as refusal:
        raise (too_large_a_file() if refusal.status == 413 else refusal) from None
