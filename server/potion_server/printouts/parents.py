"""A sheet for each child's family, in plain words. It holds no rank, and nothing of any other child."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from html import escape
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from potion_engine.cards import ADD
from potion_engine.facts import Fact
from potion_engine.learner import Knowledge, standing_of_facts
from potion_engine.path import PATH
from potion_engine.strands import PARTS
from potion_server.learning.growth import Moment, read_moments, read_places
from potion_server.learning.lessons import load_lessons
from potion_server.learning.needs import Place, next_facts
from potion_server.printouts.page import Extras, Grid, printout, text
from potion_server.printouts.sum_pictures import sum_picture
from potion_server.storage.rooms import Player, RoomRecord
from potion_server.words.bidi import keep_apart
from potion_server.words.texts import direction, languages, locale_of, say

T = TypeVar("T")

MOST_BUTTONS = 20  # that a parent is asked to lay out
SECTIONS = ("parents", "picture")
TERM_MS = 13 * 7 * 24 * 60 * 60 * 1000
MOST_STEPS, MOST_EXAMPLES, MOST_NEW, MOST_BARS = 3, 3, 6, 5
# A step can be passed on trust. Parents are told of it only once some of its facts have borne that out.
SECURE_IN_A_STEP = 3
# A child's first steps are a rough guess, and leaving them is no growth.
LESSONS_TO_SETTLE = 3
_ORDER = [*(step.id for step in PATH), None]


class Pupil(NamedTuple):
    name: str
    picture: str
    language: str
    place: Place
    moments: Sequence[Moment]


@dataclass(frozen=True)
class Printing:
    class_name: str
    unix_ms: int
    zone: tzinfo | None
    language: str  # of a sheet whose child has none
    for_all: bool  # it was asked for, and goes before any child's own
    bar_language: str
    paper: str
    query: str  # what the bar's links keep

    def language_for(self, child: Player) -> str:
        own = None if self.for_all else child.language
        return own if own and own in languages(*SECTIONS) else self.language

    def say(self, key: str, **values: object) -> str:
        return text(self.language, key, **values)

    def day(self, unix_ms: int, skeleton: str) -> str:
        from babel.dates import format_skeleton  # slow to import

        day = datetime.fromtimestamp(unix_ms // 1000, self.zone).date()
        return format_skeleton(skeleton, day, locale=locale_of(say(self.language, "parents.date_locale")))


def parents_page(
    connection: Connection, room: RoomRecord, children: Mapping[int, Player], printing: Printing
) -> str:
    """In the order of the children's names."""
    language, lessons = printing.bar_language, load_lessons(connection, room)
    pupils = [
        Pupil(
            children[id].name or say(printing.language_for(children[id]), f"picture.{children[id].picture}"),
            children[id].picture,
            printing.language_for(children[id]),
            place,
            read_moments(connection, room.id, id, place, lessons),
        )
        for id, place in read_places(connection, room.id, children).items()
    ]
    pupils.sort(key=lambda pupil: unicodedata.normalize("NFKD", pupil.name.casefold()))
    return printout(
        say(language, "parents.title", name=printing.class_name),
        say(language, "parents.hint" if pupils else "parents.no_children"),
        [
            Grid(
                "parents",
                1,
                [_sheet(pupil, room.name, replace(printing, language=pupil.language)) for pupil in pupils],
            )
        ],
        language,
        printing.paper,
        Extras(
            printing.query,
            languages(*SECTIONS),
            printing.language if printing.for_all else None,
            numbered=False,
            stylesheet="parents",
        ),
    )


def _sheet(pupil: Pupil, class_name: str, printing: Printing) -> str:
    """A class with no name goes by its code elsewhere, but that lets anyone join, and must not go home."""
    named = class_name and f'<bdi translate="no">{escape(class_name)}</bdi> · '
    heading = (
        f'<header><svg class="animal" aria-hidden="true">'
        f'<use href="/static/art/animals.svg#{escape(pupil.picture)}"/></svg>'
        f'<div><h2><bdi translate="no">{escape(pupil.name)}</bdi></h2>'
        f'<p>{named}<span class="day">{escape(printing.day(printing.unix_ms, "yMMMMd"))}</span></p>'
        "</div></header>"
        f"<p>{printing.say('parents.about')}</p>"
    )
    parts = {
        "knows": _knows(pupil.place, printing),
        "grown": _grown(pupil, printing),
        "at_home": _at_home(pupil.place, printing),
    }
    sections = (
        f'<section class="{kind}"><h3>{printing.say(f"parents.{kind}")}</h3>{content}</section>'
        for kind, content in parts.items()
        if content
    )
    written = f'lang="{pupil.language}" dir="{direction(pupil.language)}"'
    return f'<article class="report" {written}>{heading}{"".join(sections)}</article>'


def _knows(place: Place, printing: Printing) -> str:
    secure = _secure(place.knowledge)
    steps = [
        (step.id, facts)
        for step in PATH
        if all(place.can_do(part) for part in PARTS if part.step == step.id)
        and len(facts := [fact for fact in step.facts if fact in secure]) >= SECURE_IN_A_STEP
    ]
    items = "".join(
        f"<li>{printing.say(f'parents.step.{step}')} {_sums(_examples(facts))}</li>"
        for step, facts in steps[-MOST_STEPS:]
    )
    if not secure:
        return f"<p>{printing.say('parents.none_yet' if place.is_placed else 'parents.too_early')}</p>"
    shown = f"<ul>{items}</ul>" if items else f"<p>{_sums(_spread(secure, MOST_NEW))}</p>"
    return f"<p>{printing.say('parents.secure', count=len(secure))}</p>{shown}"


def _grown(pupil: Pupil, printing: Printing) -> str:
    """Over the last term in which the child played."""
    moments = pupil.moments
    if not moments or not moments[-1].known.secure:
        return ""
    # Nothing can be secure after one lesson, and a 0 there would read as if the child had known nothing.
    begun = next(place for place, moment in enumerate(moments) if moment.known.secure)
    start = max(sum(moment.at <= moments[-1].at - TERM_MS for moment in moments) - 1, begun)
    first, now = moments[start], moments[-1]
    if now.known.secure <= first.known.secure:
        return f"<p>{printing.say('parents.first_ones' if first is now else 'parents.steady')}</p>"
    before = set(_secure(first.known.knowledge))
    new = _examples([fact for fact in _secure(pupil.place.knowledge) if fact not in before][-MOST_NEW * 2 :])
    ends = {"first": first.known.secure, "day": printing.day(first.at, "MMMMd"), "last": now.known.secure}
    words = f"<p>{printing.say('parents.gained', **ends)}</p><p>{_sums(new)}</p>"
    settled = moments[max(start, LESSONS_TO_SETTLE - 1) :][:LESSONS_TO_SETTLE]
    if settled and (steps := _reached(now) - max(map(_reached, settled))) > 0:
        words += f"<p>{printing.say('parents.moved_on', count=steps)}</p>"
    bars = _bars(_spread(moments[start:], MOST_BARS), printing)
    return f'<div class="beside"><div>{words}</div>{bars}</div><p>{printing.say("parents.partly")}</p>'


def _reached(moment: Moment) -> int:
    return _ORDER.index(Place(moment.known.knowledge, None).working_on)


def _bars(moments: Sequence[Moment], printing: Printing) -> str:
    most, width = max(moment.known.secure for moment in moments), 60
    bars = []
    for place, moment in enumerate(moments):
        middle, height = (place + 0.5) * width, max(1, 56 * moment.known.secure / most)
        bars.append(
            f'<rect x="{middle - 17:g}" y="{72 - height:.1f}" width="34" height="{height:.1f}" rx="2"/>'
            f'<text class="count" x="{middle:g}" y="{68 - height:.1f}">{moment.known.secure}</text>'
            f'<text x="{middle:g}" y="85">{escape(keep_apart(printing.day(moment.at, "MMMd")))}</text>'
        )
    return f'<svg class="bars" viewBox="0 0 {width * len(moments)} 90">{"".join(bars)}</svg>'


def _at_home(place: Place, printing: Printing) -> str:
    if not (facts := next_facts(place)):
        return ""
    step = place.working_on and printing.say(f"parents.step.{place.working_on}")
    now = f"{printing.say('parents.working_on')} <b>{step}</b>" if step else printing.say("parents.finished")
    cards = "".join(f"<li>{_sum(fact)}{sum_picture(fact)}</li>" for fact in facts)
    tip = printing.say("parents.tip_adding" if facts[0].op == ADD else "parents.tip_taking")
    if max(facts[0].first, facts[0].result) > MOST_BUTTONS:
        tip = ""
    where = f"<p>{now}</p>" if place.is_placed else ""
    return f"{where}<ul>{cards}</ul><p>{printing.say('parents.how')} {tip}</p>"


def _secure(knowledge: Knowledge) -> list[Fact]:
    return [fact for fact, standing in standing_of_facts(knowledge).items() if standing == "secure"]


def _examples(facts: Sequence[Fact]) -> list[Fact]:
    telling = [fact for fact in facts if 0 not in (*fact.terms, fact.result)]
    return _spread(telling if len(telling) >= MOST_EXAMPLES else facts, MOST_EXAMPLES)


def _spread(items: Sequence[T], most: int) -> list[T]:
    """Evenly, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]


def _sum(fact: Fact) -> str:
    """With the bigger number first, as it is counted on from."""
    written = f" {fact.equation.sign} ".join(map(str, sorted(fact.terms, reverse=True)))
    return f'<span class="sum" dir="ltr">{written} = {fact.result}</span>'


def _sums(facts: Iterable[Fact]) -> str:
    return f'<span class="sums">{" ".join(map(_sum, facts))}</span>'
