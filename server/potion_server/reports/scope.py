"""What a report covers: one round, one lesson, the last few, a span of dates, or all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from potion_server.learning.lessons import Lesson
from potion_server.words.refusal import Refusal

Choice = int | Literal["latest", "all"] | None

_PARAMETERS = ("round", "lesson", "last", "from", "to", "tz", "language")
_SHOWN_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Scope:
    round: Choice = None
    lesson: Choice = None
    last: int | None = None
    first_day: date | None = None
    last_day: date | None = None
    zone: ZoneInfo | None = None  # None is the server's own, which on a laptop is the teacher's

    @property
    def is_given(self) -> bool:
        return self != Scope(zone=self.zone)

    def local_time(self, unix_ms: int) -> datetime:
        return datetime.fromtimestamp(unix_ms // 1000, self.zone)

    def select(self, lessons: Sequence[Lesson]) -> list[Lesson]:
        """As much of each as is covered."""
        if self.last or self.lesson == "latest":
            return list(lessons[-(self.last or 1) :])
        if isinstance(self.lesson, int):
            if found := [each for each in lessons if each.id == self.lesson]:
                return found
            raise Refusal("no_such_lesson", 404, lesson=self.lesson)
        if self.round in (None, "all"):
            return [part for lesson in lessons if (part := self._within_dates(lesson))]
        rounds = {each.id: (lesson, each) for lesson in lessons for each in lesson.rounds}
        wanted = max(rounds, default=None) if self.round == "latest" else self.round
        if isinstance(wanted, int) and wanted in rounds:
            lesson, played = rounds[wanted]
            return [lesson._replace(rounds=[played], summary=None, with_tasks=False)]
        if wanted is None:
            return []
        raise Refusal("no_such_round", 404, round=self.round)

    def _within_dates(self, lesson: Lesson) -> Lesson | None:
        """Its tasks belong to the day that it began, and each round to its own."""

        def is_within(unix_ms: int) -> bool:
            return (
                (self.first_day or date.min) <= self.local_time(unix_ms).date() <= (self.last_day or date.max)
            )

        rounds, with_tasks = (
            [each for each in lesson.rounds if is_within(each.started_at)],
            is_within(lesson.started_at),
        )
        if with_tasks and len(rounds) == len(lesson.rounds):
            return lesson
        return (
            lesson._replace(rounds=rounds, summary=None, with_tasks=with_tasks)
            if rounds or with_tasks
            else None
        )


def read_scope(query: Mapping[str, str]) -> Scope:
    # A misspelt parameter would otherwise give the whole year, which looks like an answer.
    if unknown := query.keys() - set(_PARAMETERS):
        raise Refusal("report_parameter", name=min(unknown)[:_SHOWN_LENGTH], choices=", ".join(_PARAMETERS))
    if sum(("round" in query, "lesson" in query, "last" in query, "from" in query or "to" in query)) > 1:
        raise Refusal("report_two_scopes")
    first_day, last_day = _day(query, "from"), _day(query, "to")
    if first_day and last_day and first_day > last_day:
        raise Refusal("report_dates_reversed")
    return Scope(
        _choice(query, "round"), _choice(query, "lesson"), _last(query), first_day, last_day, read_zone(query)
    )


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


def _last(query: Mapping[str, str]) -> int | None:
    if "last" in query and not re.fullmatch(r"[1-9][0-9]{0,5}", query["last"]):
        raise Refusal("report_bad_last", value=query["last"][:_SHOWN_LENGTH])
    return int(query["last"]) if "last" in query else None


def _day(query: Mapping[str, str], name: str) -> date | None:
    try:
        return date.fromisoformat(query[name]) if name in query else None
    except ValueError:
        raise Refusal("report_bad_date", name=name, value=query[name][:_SHOWN_LENGTH]) from None


def read_zone(query: Mapping[str, str]) -> ZoneInfo | None:
    try:
        return ZoneInfo(query["tz"]) if "tz" in query else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Refusal("report_bad_zone", value=query["tz"][:_SHOWN_LENGTH]) from None
