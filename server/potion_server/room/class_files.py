"""Opens a class file as a new class: all of it, once it is known to be sound, or none."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import msgspec
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from potion_engine.games import GAMES
from potion_engine.path import STEPS
from potion_engine.strands import FACTS
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings, check_language
from potion_server.room.changes.list_keys import ListKey
from potion_server.room.registry import Registry
from potion_server.runtime.limits import MAX_SEATS
from potion_server.runtime.worker import in_worker
from potion_server.storage import arriving, class_files, schema
from potion_server.storage.desks import load_desks
from potion_server.storage.rooms import Player, RoomRecord, find_room, load_players
from potion_server.storage.rounds import load_events, load_shown_rounds
from potion_server.storage.scratch import no_room_to_work
from potion_server.storage.store import DiskTrouble, Store
from potion_server.table.room_clock import EPOCH_SPAN
from potion_server.table.table import Table
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal

ROWS_AT_ONCE = 500
_IDENTITY = re.compile(r"[0-9]{6}:[0-9]{1,10}")


async def open_class_file(
    packed: Path, teacher: int, registry: Registry, store: Store, now: int
) -> RoomRecord:
    plain, record, children = await in_worker(_read_checked, packed)
    # An owner that no node knows, so that a round in play comes back paused.
    record = replace(record, teacher=teacher, node="copied", address=None, practice=False, archived=False)
    async with registry.whole_database:
        room_id = await store.write(partial(arriving.begin, record=record, now=now))
        try:
            await _copy_results(plain, record.id, room_id, store)
            return await store.write(
                partial(arriving.finish, record=replace(record, id=room_id), children=children)
            )
        except Exception:
            with suppress(DiskTrouble):
                await store.write(partial(arriving.give_up, ids=[room_id]))
                await registry.eraser.resume()
            raise


async def _copy_results(plain: Path, id_in_file: int, room_id: int, store: Store) -> None:
    with class_files.reading(plain) as source:
        for table in class_files.RESULTS:
            found = source.execute(select(table).where(table.c.room_id == id_in_file)).mappings()
            while rows := await store.beside_commits(partial(found.fetchmany, ROWS_AT_ONCE)):
                try:
                    await store.write_between_commits(
                        partial(arriving.add_rows, table=table, room_id=room_id, rows=rows)
                    )
                except IntegrityError:
                    raise Refusal("class_file_damaged", 422) from None


def _read_checked(packed: Path) -> tuple[Path, RoomRecord, list[Player]]:
    try:
        plain = class_files.unpack(packed)
    except OSError as error:
        raise no_room_to_work(error) from None
    except (sqlite3.Error, DBAPIError):
        raise Refusal("class_file_damaged", 422) from None
    try:
        with class_files.reading(plain) as connection:
            record = find_room(connection, connection.execute(select(schema.rooms.c.code)).scalar_one())
            assert record
            children = [replace(each, token_digest=None) for each in load_players(connection, record.id)]
            _check_class(record, children)
            _check_results(connection, record)
    except Exception:  # whatever would have failed when the class was opened
        raise Refusal("class_file_damaged", 422) from None
    return plain, record, children


def _check_class(record: RoomRecord, children: Sequence[Player]) -> None:
    _need(re.fullmatch("[0-9]{6}", record.code) and record.name == clean_name(record.name))
    _need(len(children) <= MAX_SEATS and record.lesson > 0)
    settings = Settings().changed(msgspec.to_builtins(record.settings))
    Settings().changed({"deck": msgspec.to_builtins(record.kept_deck)})
    for own in record.table_settings.values():
        settings.at_table(own)
    for child in children:
        _need(0 < child.id < record.next_player and child.name == clean_name(child.name))
        _need(child.picture in PICTURES and child.step in (None, *STEPS))
        _need(child.identity is None or _IDENTITY.fullmatch(child.identity))
        _need(all(table is None or 0 < table <= 2 * MAX_SEATS for table in (child.table, child.home)))
        ListKey.of_child(child)
        check_language(child.language)


def _check_results(connection: Connection, record: RoomRecord) -> None:
    rounds, tries = schema.rounds, schema.first_tries
    for id, game in connection.execute(select(rounds.c.id, rounds.c.game)).all():
        _need(game in GAMES)
        load_events(connection, record.id, id)
    for round_id, history in load_shown_rounds(connection, record.id).values():
        Table.reopened(Random(), round_id, history, pause=True)
    load_desks(connection, record.id)
    _need(set(connection.scalars(select(tries.c.fact).distinct())) <= FACTS.keys())
    # New rounds and tasks are numbered from the next epoch on, and a browser must be able to count that high.
    highest = max(connection.scalar(select(func.max(column))) or 0 for column in (rounds.c.id, tries.c.n))
    _need(highest <= (record.epoch + 1) * EPOCH_SPAN < 2**52)


def _need(condition: object) -> None:
    if not condition:
        raise ValueError
