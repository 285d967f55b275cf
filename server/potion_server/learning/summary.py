"""What the rows of `summaries` hold. One may have come from a file, so any can be malformed."""

import zlib
from typing import TypeVar

import msgspec
from msgspec import Struct

from potion_engine.strands import FACTS
from potion_server.learning.known import Known
from potion_server.learning.played import Played

T = TypeVar("T")

# Raise the number when a summary's meaning changes, and every lesson is summed up again.
# But `Known` must stay readable: what a child brought from another class has no events to be summed from.
FORMAT = zlib.crc32(f"3 {' '.join(FACTS)}".encode())


class ClassSummary(Struct):
    """It is stored with the children's rows, and vouches for them. A pair's results are nobody's alone."""

    format: int
    is_final: bool  # the lesson was over
    rounds: int
    pairs: list[tuple[tuple[int, int], Played]]


_CLASS = msgspec.json.Decoder(ClassSummary)
_PLAYED = msgspec.json.Decoder(Played)
_KNOWN = msgspec.json.Decoder(Known)


def class_data(summary: ClassSummary) -> str:
    return msgspec.json.encode(summary).decode()


def child_data(played: Played, known: Known) -> str:
    """A line of JSON for each, since every reader needs only one of them."""
    return msgspec.json.Encoder().encode_lines([played, known]).decode()


def class_summary_in(data: str) -> ClassSummary | None:
    summary = _decoded(_CLASS, data)
    return summary if summary and summary.format == FORMAT else None


def played_from(data: str) -> Played | None:
    return _decoded(_PLAYED, data.partition("\n")[0])


def known_from(data: str) -> Known | None:
    return _decoded(_KNOWN, data.partition("\n")[2])


def _decoded(decoder: msgspec.json.Decoder[T], data: str) -> T | None:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError):
        return None
