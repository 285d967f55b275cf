"""A PostgreSQL database, which several nodes can share."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, func, insert, inspect, select, text, update
from sqlalchemy.exc import DBAPIError

from potion_server.storage import schema
from potion_server.storage.database import Database, checked_format
from potion_server.storage.migrating import known_formats, upgrade
from potion_server.words.refusal import Refusal

_MIGRATION_LOCK = 7_465_001  # any number that other programs do not use
_ROWS_AT_ONCE = 5000
# Shorter than a lease, so that a frozen node's row locks are gone before its rooms are taken over.
_IDLE_TRANSACTION_MS = 2000
_WRITER = "potion-rush-writer"
_END_STALLED_WRITERS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :writer AND datname = current_database() AND usename = current_user"
    " AND xact_start IS NOT NULL AND wait_event_type = 'Client'"
    " AND state_change < clock_timestamp() - :ms * interval '1 millisecond'"
).bindparams(writer=_WRITER, ms=_IDLE_TRANSACTION_MS)
_COLUMNS_OF_NAMES = (("players", "name"), ("players", "list_key"), ("rooms", "name"))
_SAMPLE_SIZE = text(
    "SELECT attstattarget FROM pg_attribute WHERE attrelid = CAST(:table AS regclass) AND attname = :column"
)


class PostgresDatabase:
    shared = True

    def __init__(self, url: URL) -> None:
        self.location = url
        self.name = url.render_as_string(hide_password=True).partition("?")[0]
        try:
            self.engine = _connect(
                url, f"-c idle_in_transaction_session_timeout={_IDLE_TRANSACTION_MS}", _WRITER
            )
        except ImportError:
            raise Refusal("postgres_extra") from None
        self._patient = _connect(url)
        self.reading = self._patient.execution_options(isolation_level="AUTOCOMMIT")
        try:
            with self._patient.begin() as connection:
                self._bring_up_to_date(connection)
        except BaseException as error:
            self.close()
            if isinstance(error, DBAPIError):
                raise Refusal("cannot_reach_database", path=self.name, cause=_first_line(error)) from None
            raise

    def close(self) -> None:
        self.reconnect()

    def reconnect(self) -> None:
        self.engine.dispose()
        self._patient.dispose()

    def copy_in(self, path: Path) -> int:
        """Copies a SQLite database, all or nothing, and returns how many classes it held."""
        if checked_format(path) is None:
            raise Refusal("no_database", path=path)
        try:
            with closing(Database(path)) as source, source.engine.begin() as reading:
                with self._patient.begin() as writing:
                    self._copy(reading, writing)
                return reading.execute(select(func.count()).where(~schema.rooms.c.practice)).scalar_one()
        except DBAPIError as error:
            raise Refusal("cannot_reach_database", path=self.name, cause=_first_line(error)) from None

    def _copy(self, reading: Connection, writing: Connection) -> None:
        if any(
            writing.execute(select(table).limit(1)).first() for table in (schema.rooms, schema.credentials)
        ):
            raise Refusal("database_not_empty", path=self.name)
        for table in schema.metadata.sorted_tables:
            if table in (schema.nodes, schema.preferences):
                continue
            writing.execute(table.delete())
            for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                writing.execute(insert(table), [dict(row) for row in rows])
            if (counted := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, counted.name)
                writing.execute(select(func.setval(sequence, func.max(counted))))
        # An owner that no node knows, so that a round in play comes back paused.
        writing.execute(update(schema.rooms).values(node="copied"))

    def _bring_up_to_date(self, connection: Connection) -> None:
        # Nodes that start together take turns.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        found = None
        if tables := set(inspect(connection).get_table_names()):
            if not {"alembic_version", "rooms"} <= tables:
                raise Refusal("not_our_database", path=self.name)
            found = connection.execute(text("SELECT max(version_num) FROM alembic_version")).scalar()
            if found not in known_formats():
                raise Refusal("database_too_new", path=self.name)
        if found != known_formats()[-1]:
            upgrade(connection)
        _keep_names_out_of_statistics(connection)


def connect_to_read(url: URL) -> Engine:
    return _connect(url).execution_options(isolation_level="AUTOCOMMIT")


def _keep_names_out_of_statistics(connection: Connection) -> None:
    """The planner's samples of a column lie in a file that only a superuser can rewrite."""
    for table, column in _COLUMNS_OF_NAMES:
        if connection.scalar(_SAMPLE_SIZE, {"table": table, "column": column}) != 0:
            # Giving a column the type that it has drops the sample that was taken.
            connection.exec_driver_sql(
                f"ALTER TABLE {table} ALTER {column} TYPE text, ALTER {column} SET STATISTICS 0"
            )


def end_stalled_writers(connection: Connection) -> None:
    """A node that falls silent in mid-statement is not idle, so no timeout would free the rooms it locks."""
    connection.execute(_END_STALLED_WRITERS)


def _connect(url: URL, options: str = "", name: str = "potion-rush") -> Engine:
    # Without these, a link that has gone dead holds a thread for a quarter of an hour.
    patience = {
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        hide_parameters=True,
        connect_args={**patience, "options": options, "application_name": name, "client_encoding": "utf8"},
    )


def _first_line(error: DBAPIError) -> str:
    return str(error.orig).partition("\n")[0]
