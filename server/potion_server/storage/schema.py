"""The tables, as the newest migration leaves them. Only types that SQLite and PostgreSQL share are used."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, false

metadata = MetaData()

# Whoever starts the server. The row is made with the table.
FIRST_TEACHER = 1


def _room_id(*, primary_key: bool = True) -> Column[int]:
    owner = ForeignKey("rooms.id", ondelete="CASCADE")
    return Column("room_id", Integer, owner, primary_key=primary_key, nullable=False)


rooms = Table(
    "rooms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("table_settings", Text, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("lesson", Integer, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("next_player", Integer, nullable=False),
    Column("address", Text),
    Column("active_at", BigInteger, nullable=False),
    Column("teacher", Integer, nullable=False, server_default="1"),
    Column("node", Text),  # with `epoch`, the room's lease
    Column("kept_deck", Text),
    Column("counted_from", BigInteger, nullable=False, server_default="0"),
    Column("routine", Text),
    Column("paused", Boolean, nullable=False, server_default=false()),
    Column("archived", Boolean, nullable=False, server_default=false()),
)

# The only table that holds children's names.
players = Table(
    "players",
    metadata,
    _room_id(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("picture", Text, nullable=False),
    Column("teacher", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("token_digest", Text),
    Column("lesson", Integer, nullable=False),
    Column("table", Integer),
    Column("sat", Integer, nullable=False),
    Column("partner", Integer),
    Column("beside", Integer),
    Column("same_tablet", Boolean, nullable=False),
    Column("home", Integer),
    Column("list_key", Text),
    Column("placed", Boolean, nullable=False, server_default=false()),
    Column("provisional", Boolean, nullable=False, server_default=false()),
    Column("step", Text),
    Column("identity", Text),
    Column("language", Text),
    Column("faces", Text),
    Column("calm", Boolean, nullable=False, server_default=false()),
    Column("circle", Integer),
)

# A round's id is the version of its first view. `on_table` marks the round that a table now shows.
rounds = Table(
    "rounds",
    metadata,
    _room_id(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("table", Integer, nullable=False),
    Column("lesson", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("level", Text),  # null for the teacher's own deck
    Column("started_at", BigInteger, nullable=False),
    Column("on_table", Boolean, nullable=False),
    Column("learnt", Boolean, nullable=False, server_default=false()),  # its evidence is in `desks`
)

# `kind` names a class of potion_engine.events, and `data` holds its fields as JSON.
events = Table(
    "events",
    metadata,
    _room_id(),
    Column("round_id", BigInteger, primary_key=True, autoincrement=False),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("version", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

verdicts = Table(
    "verdicts",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _room_id(primary_key=False),
    Column("player", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("reason", Text),
    Index("verdicts_by_player", "room_id", "player"),
)

# `data` holds a potion_engine.desk.Desk as JSON.
desks = Table(
    "desks",
    metadata,
    _room_id(),
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("data", Text, nullable=False),
)

# With the events, all that a desk's knowledge was made from. `n` is the task's, and `at` is in Unix ms.
first_tries = Table(
    "first_tries",
    metadata,
    _room_id(),
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("n", BigInteger, primary_key=True, autoincrement=False),
    Column("lesson", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("fact", Text, nullable=False),
    Column("right", Boolean, nullable=False),
    Column("took_ms", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Lessons summed up, so that a report need not read all events. `at` is when the lesson began, in Unix ms.
# Player 0 is the whole class. A lesson below 1 was in the class that the child came from.
summaries = Table(
    "summaries",
    metadata,
    _room_id(),
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("lesson", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("data", Text, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),  # "key", "sign_in", "invitation" or "stand_in"
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    Column("teacher", Integer, nullable=False, server_default="1"),
    Column("room_id", Integer),  # the one class that a stand-in's link opens
)

# Ids are never used again: a room in some node's memory may still name a teacher who has been removed.
teachers = Table(
    "teachers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    sqlite_autoincrement=True,
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at", BigInteger, nullable=False),
    Column("stopped", Boolean, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
