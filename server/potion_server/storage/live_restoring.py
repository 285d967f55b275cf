"""Puts a backup in place of the database of a server that is running."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from potion_server.storage.class_files import GZIP_START, start_of
from potion_server.storage.database import checked_format, copy_database, upgrade_file
from potion_server.storage.schema import FIRST_TEACHER, credentials
from potion_server.words.refusal import Refusal

_CREDENTIAL = ", ".join(column.name for column in credentials.columns if column.name != "id")
# What belongs to this computer and this moment, and not to the classes. `live` is what is being replaced.
_CARRIED_OVER = f"""
    BEGIN;
    DELETE FROM preferences;
    INSERT INTO preferences SELECT * FROM live.preferences;

    -- Whoever is restoring stays signed in, and no key or link that was taken back works again.
    DELETE FROM credentials WHERE digest NOT IN (SELECT digest FROM live.credentials);
    INSERT INTO credentials ({_CREDENTIAL}) SELECT {_CREDENTIAL} FROM live.credentials
        WHERE teacher = {FIRST_TEACHER} AND room_id IS NULL
        AND digest NOT IN (SELECT digest FROM main.credentials);

    DELETE FROM credentials WHERE room_id IS NOT NULL;
    INSERT INTO credentials (kind, name, digest, created_at, teacher, room_id)
        SELECT c.kind, c.name, c.digest, c.created_at, r.teacher, r.id
        FROM live.credentials c JOIN live.rooms l ON l.id = c.room_id JOIN main.rooms r ON r.code = l.code;

    -- A tablet's token may be of another time, so each child can take their seat by its picture.
    UPDATE players SET lesson = 0;
    UPDATE rooms SET locked = 0;

    -- Tablets that are still open must see no version, and no child's id, a second time.
    UPDATE rooms SET
        node = 'restored',
        epoch = 1 + max(epoch, coalesce((SELECT epoch FROM live.rooms l WHERE l.code = rooms.code), 0)),
        next_player = max(
            next_player, coalesce((SELECT next_player FROM live.rooms l WHERE l.code = rooms.code), 0)
        );
    COMMIT;
"""


def make_ready(backup: Path, ready: Path) -> None:
    """Checks the backup, and makes `ready` a copy of it in today's format."""
    if start_of(backup).startswith(GZIP_START):
        raise Refusal("class_file_is_no_backup", 422)
    try:
        found = checked_format(backup)
    except Refusal as refusal:
        raise Refusal(
            "backup_too_new" if refusal.code == "database_too_new" else "not_a_backup", 422
        ) from None
    if found is None:
        raise Refusal("not_a_backup", 422)
    copy_database(backup, ready)
    try:
        upgrade_file(ready)
    except DBAPIError:
        raise Refusal("not_a_backup", 422) from None


def lay_over(ready: Path, live: Path) -> int:
    """In one transaction, so that a crash leaves the one or the other. Returns the number of classes."""
    with closing(sqlite3.connect(ready)) as source, closing(sqlite3.connect(live)) as target:
        source.execute("ATTACH ? AS live", [str(live)])
        source.executescript(_CARRIED_OVER)
        source.execute("DETACH live")
        (classes,) = source.execute(
            "SELECT count(*) FROM rooms WHERE teacher > 0 AND NOT practice"
        ).fetchone()
        target.execute("PRAGMA synchronous=FULL")
        source.backup(target)
        target.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return int(classes)
