"""Which rounds a report covers: one round, one lesson, a span of dates, or all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from potion_server.learning.history import ClassRound
from potion_server.words.refusal import Refusal

Choice = int | Literal["latest", "all"] | None

_PARAMETERS = ("round", "lesson", "from", "to", "tz", "language")
_SHOWN_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Scope:
    round: Choice = None
    lesson: Choice = None
    first_day: date | None = None
    last_day: date | None = None
    zone: ZoneInfo | None = None  # None is the server's own, which on a laptop is the teacher's

    @property
    def is_given(self) -> bool:
        return self != Scope(zone=self.zone)

    def local_time(self, unix_ms: int) -> datetime:
        return datetime.fromtimestamp(unix_ms // 1000, self.zone)

    def select(self, history: Sequence[ClassRound]) -> list[ClassRound]:
        if self.round == "latest":
            return list(history[-1:])
        if self.lesson == "latest":
            return [each for each in history if each.lesson == history[-1].lesson]
        if isinstance(self.round, int):
            if found := [each for each in history if each.id == self.round]:
                return found
            raise Refusal("no_such_round", 404, round=self.round)
        if isinstance(self.lesson, int):
            if found := [each for each in history if each.lesson == self.lesson]:
                return found
            raise Refusal("no_such_lesson", 404, lesson=self.lesson)
        first, last = self.first_day or date.min, self.last_day or date.max
        return [each for each in history if first <= self.local_time(each.started_at).date() <= last]


def read_scope(query: Mapping[str, str]) -> Scope:
    # A misspelt parameter would otherwise give the whole year, which looks like an answer.
    if unknown := query.keys() - set(_PARAMETERS):
        raise Refusal("report_parameter", name=min(unknown)[:_SHOWN_LENGTH], choices=", ".join(_PARAMETERS))
    if sum(("round" in query, "lesson" in query, "from" in query or "to" in query)) > 1:
        raise Refusal("report_two_scopes")
    first_day, last_day = _day(query, "from"), _day(query, "to")
    if first_day and last_day and first_day > last_day:
        raise Refusal("report_dates_reversed")
    return Scope(_choice(query, "round"), _choice(query, "lesson"), first_day, last_day, _zone(query))


def _choice(query: Mapping[str, str], name: str) -> Choice:
    value = query.get(name)
    if value is None:
        return None
    if value == "latest":
        return "latest"
    if value == "all":
        return "all"
    if not re.fullmatch(r"[0-9]{1,18}", value):
        raise Refusal("report_bad_id", name=name, value=value[:_SHOWN_LENGTH])
    return int(value)


def _day(query: Mapping[str, str], name: str) -> date | None:
    try:
        return date.fromisoformat(query[name]) if name in query else None
    except ValueError:
        raise Refusal("report_bad_date", name=name, value=query[name][:_SHOWN_LENGTH]) from None


def _zone(query: Mapping[str, str]) -> ZoneInfo | None:
    try:
        return ZoneInfo(query["tz"]) if "tz" in query else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal("report_bad_zone", value=query["tz"][:_SHOWN_LENGTH]) from None
