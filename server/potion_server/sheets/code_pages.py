"""Which code page a text is in, when it is not Unicode. `bench/code_pages.py` measures the choice."""

import re
from itertools import pairwise

from potion_server.words.refusal import Refusal

CODE_PAGES = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("iso8859-2", "koi8-r", "cp866", "mac-roman"),
)
_SAMPLE_BYTES = 65536
# chardet knows prose, and often misreads a lone accent among English names unless the usual page is favoured.
_HEAD_START = 1.15
_TOO_SHORT_TO_JUDGE_BYTES = 12
_HIGH_LETTER = rb"[\xc0-\xff\xa8\xb8\xaa\xba\xaf\xbf\xb2\xb3]"
_HIGH_BESIDE_HIGH = re.compile(rb"%b(?=%b)" % (_HIGH_LETTER, _HIGH_LETTER))
_HIGH_BESIDE_ASCII = re.compile(rb"[\xc0-\xff](?=[A-Za-z])|[A-Za-z](?=[\xc0-\xff])")
_PUNCTUATION = "‘’“”„«»‹›–—…·•´°№¿¡\xad"


def from_code_page(data: bytes) -> str:
    import chardet  # slow to import, and most files are UTF-8

    sample = data if len(data) <= _SAMPLE_BYTES else _telling(data)
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=CODE_PAGES, compat_names=False
    )
    usual = _usual_page(sample)
    merit = {usual: 0.0} | {
        page: guess["confidence"] * (_HEAD_START if page in (usual, "mac-roman") else 1)
        for guess in guesses
        if (page := guess["encoding"])
    }
    if len(sample) < _TOO_SHORT_TO_JUDGE_BYTES:
        merit[usual] = _HEAD_START
    for page in sorted(merit, key=merit.__getitem__, reverse=True):
        text = data.decode(page, errors="replace")
        if "\ufffd" not in text and not _looks_garbled(sample.decode(page, errors="replace")):
            return text
    raise Refusal("file_encoding")


def _telling(data: bytes) -> bytes:
    """Of a long file, the lines that are not plain ASCII."""
    return b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]


def _usual_page(data: bytes) -> str:
    """A Russian word is all high bytes. A Western one has a few among its ASCII letters."""
    is_russian = len(_HIGH_BESIDE_HIGH.findall(data)) > len(_HIGH_BESIDE_ASCII.findall(data))
    return "cp1251" if is_russian else "cp1252"


def _looks_garbled(text: str) -> bool:
    accented = [word for word in re.split(r"[\s,;]+", text) if not word.isascii()]
    return 3 * sum(map(_is_garbled, accented)) > len(accented)


def _is_garbled(word: str) -> bool:
    """What the wrong page makes of a word: a capital or a stray sign among its letters."""

    def is_stray(char: str) -> bool:
        return not (char.isascii() or char.isalpha() or char in _PUNCTUATION)

    return any(
        (one.islower() and other.isupper() and not other.isascii())
        or (one.isalpha() and is_stray(other))
        or (is_stray(one) and other.isalpha())
        for one, other in pairwise(word)
    )
