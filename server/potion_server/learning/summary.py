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
FORMAT = zlib.crc32(f"2 {' '.join(FACTS)}".encode())


class ClassSummary(Struct):
    """It is stored with the children's rows, and vouches for them. A pair's results are nobody's alone."""

    format: int
    is_final: bool  # the lesson was over
    rounds: int
    pairs: list[tuple[tuple[int, int], Played]]


# A child's row has both fields. Each reader decodes only the one that it needs.
class _WithPlayed(Struct, gc=False):
    played: Played


class _WithKnown(Struct, gc=False):
    known: Known


_CLASS = msgspec.json.Decoder(ClassSummary)
_WITH_PLAYED = msgspec.json.Decoder(_WithPlayed)
_WITH_KNOWN = msgspec.json.Decoder(_WithKnown)


def class_data(summary: ClassSummary) -> str:
    return msgspec.json.encode(summary).decode()


def child_data(played: Played, known: Known) -> str:
    return msgspec.json.encode({"played": played, "known": known}).decode()


def class_summary_in(data: str) -> ClassSummary | None:
    summary = _decoded(_CLASS, data)
    return summary if summary and summary.format == FORMAT else None


def played_from(data: str) -> Played | None:
    row = _decoded(_WITH_PLAYED, data)
    return row.played if row else None


def known_from(data: str) -> Known | None:
    row = _decoded(_WITH_KNOWN, data)
    return row.known if row else None


def _decoded(decoder: msgspec.json.Decoder[T], data: str) -> T | None:
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError):
        return None
