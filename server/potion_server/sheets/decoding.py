"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re

from potion_server.sheets.code_pages import from_code_page
from potion_server.words.refusal import Refusal

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_BYTES = 65536
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
_PRINTING_BYTES = bytes(range(9, 256))


def decode(data: bytes) -> str:
    encoding = _marked_encoding(data) or _unmarked_utf16(data[:_SAMPLE_BYTES])
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding in (None, "utf-8-sig") and not _is_binary(data.decode("latin-1")):
            return _without_padding(_not_unicode(data.removeprefix(codecs.BOM_UTF8)))
        raise Refusal("file_not_a_table") from None
    if _is_binary(text):
        raise Refusal("file_not_a_table")
    return _without_padding(text)


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every other byte of Latin, Greek, Cyrillic, Hebrew or Arabic text is below 9."""
    even, odd = (len(sample[start::2].translate(None, _PRINTING_BYTES)) for start in (0, 1))
    if abs(even - odd) <= len(sample) / 6:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _not_unicode(data: bytes) -> str:
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    readable = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore")) - broken
    if readable > broken:
        raise Refusal("file_mixed_encodings", row=as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1)
    return from_code_page(data)


def _is_binary(text: str) -> bool:
    """A stray control character may come along with pasted text; many do not."""
    content = _without_padding(text)
    return "\x00" in content or _CONTROLS.subn("", content)[1] > 2 + len(content) / 50


def _without_padding(text: str) -> str:
    return text.rstrip("\x00\x1a")
