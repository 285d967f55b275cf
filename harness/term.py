"""Fills a data folder with a simulated class's term: `python -m harness.term FOLDER`.

The pupils of `harness.pupils` play `harness.ten_minutes` on each weekday up to yesterday. Every seventh
lesson is a warm-up alone, each child is away one day in twenty, and one has been away for the last week.
It is stored as a server would have stored it, so `potion-rush --data FOLDER` serves it.
"""

import argparse
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path
from random import Random

from sqlalchemy import update

from harness.pupils import new_class
from harness.ten_minutes import LENGTH_MS, RACE_AT, Lesson
from potion_engine.desk import Desk
from potion_server.learning.lessons import in_pieces, load_lessons
from potion_server.learning.summing import summaries_of
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import AUTO, Settings
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.desks import DeskWork, DeskWrite, FirstTry, save_desk_work
from potion_server.storage.rooms import Player, RoomRecord, create_room, save_room
from potion_server.storage.rounds import Entry, RoundRecord, Step, StepWrite, save_steps
from potion_server.storage.schema import rounds
from potion_server.storage.summaries import save_summaries

TERM, YEAR = 60, 190
WARM_UP_ALONE_EVERY, AWAY_SHARE, LAST_WEEK = 7, 0.05, 5
LONG_AWAY = 10
NAMES = {
    "en": "Ada, Aisha, Amir, Anna B., Anna Ko., Ben, Bo, Carlos, Chloe, Dev, Elif, Finn, Grace, Hugo, Isla, "
    "Jun, Kofi, Leo, Maximilian, Mia, Noor, Olu, Priya, Sam, Tariq, Una, Wren, Zoe",
    "ru": "Алиса, Аня Б., Аня Ко., Артём, Ваня, Варя, Вера, Глеб, Даша, Дима, Ева, Егор, Женя, Захар, Илья, "
    "Катя, Лев, Лиза, Максимилиан, Маша, Миша, Настя, Олег, Полина, Рома, Соня, Тимур, Ярослава",
}
CLASS_NAMES = {"en": "Year 1 Owls", "ru": "1 «Б»"}


def store_term(connection, lessons=TERM, children=28, language="en", seed=0, today=None):
    """Returns the room's record. The children's ids count from 1, and the last lesson is over."""
    rng, ids, days = Random(seed), count(1), school_days(lessons, today or datetime.now())
    pupils = dict(islice(new_class(rng).items(), children))
    names, desks = NAMES[language].split(", "), dict.fromkeys(pupils, Desk())
    last_played = _unix_ms(days[-1]) + LENGTH_MS
    record = RoomRecord(CLASS_NAMES[language], Settings(level=AUTO), last_played, lesson=lessons + 1, epoch=0)
    room = replace(create_room(connection, record), next_player=children + 1)
    save_room(connection, room, [Player(id, names[id - 1], PICTURES[id - 1], listed=True) for id in pupils])
    for number, day in enumerate(days, start=1):
        away = {id for id in pupils if rng.random() < AWAY_SHARE}
        away |= {LONG_AWAY} if number > max(lessons - LAST_WEEK, 1) else set()
        lesson = Lesson({id: pupils[id] for id in pupils if id not in away}, desks, number, rng)
        played = lesson.play() if number % WARM_UP_ALONE_EVERY else lesson.only_warm_up()
        store_lesson(connection, room, played, _unix_ms(day), ids)
        for pupil in pupils.values():
            pupil.sleep(3 if day.weekday() == 4 else 1)
    connection.execute(update(rounds).where(rounds.c.room_id == room.id).values(on_table=False, learnt=True))
    save_room(connection, room := replace(room, counted_from=next(ids)))
    return room


def sum_up_now(connection, room, children):
    """As the room's bookkeeper would have, lesson by lesson."""
    due = [lesson for lesson in load_lessons(connection, room) if lesson.is_over and not lesson.summary]
    for piece in in_pieces(due):
        save_summaries(connection, room, summaries_of(connection, room.id, children, piece))


def school_days(lessons, today):
    """Nine in the morning on so many weekdays before today, oldest first."""
    morning = today.replace(hour=9, minute=0, second=0, microsecond=0)
    earlier = (morning - timedelta(days=back) for back in count(1))
    return [*islice((day for day in earlier if day.weekday() < 5), lessons)][::-1]


def _unix_ms(day):
    return round(day.timestamp() * 1000)


def store_lesson(connection, room, lesson, began, ids):
    for table, played in enumerate(lesson.races, start=1):
        id = next(ids)
        entries = [Entry(id, seq, at, event) for seq, (at, event) in enumerate(played)]
        begun = Step(entries, begun=RoundRecord(id, lesson.day, "fast", AUTO, began + RACE_AT))
        save_steps(connection, [StepWrite(room.id, room.epoch, table, id, begun)])
    tries = [FirstTry(child, next(ids), began + at, attempt) for child, at, attempt in lesson.first_tries]
    save_desk_work(connection, [DeskWrite(room.id, room.epoch, DeskWork(lesson.desks, tries))])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lessons", type=int, default=TERM, help=f"a year has {YEAR}")
    parser.add_argument("--children", type=int, default=28, choices=range(2, 29), metavar="2..28")
    parser.add_argument("--language", choices=NAMES, default="en", help="of the names")
    parser.add_argument("--seed", type=int, default=0)
    options = vars(parser.parse_args())
    if options["lessons"] < 1:
        parser.error("--lessons must be at least 1")
    path = options.pop("folder").absolute() / FILE_NAME
    with closing(Database(path)) as database, database.engine.begin() as connection:
        room = store_term(connection, **options)
        sum_up_now(connection, room, range(1, room.next_player))
    print(f"The class's code is {room.code}.")


if __name__ == "__main__":
    main()
