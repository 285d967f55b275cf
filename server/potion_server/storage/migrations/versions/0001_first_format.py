"""The first stored format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: type[sa.Integer | sa.Text | sa.Boolean], *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _of_a_room() -> sa.Column[int]:
    return sa.Column("room_id", sa.Integer, sa.ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "name", "settings", "table_settings"),
        *_required(sa.Boolean, "practice", "locked", "hand_seated"),
        *_required(sa.Integer, "lesson", "epoch", "next_player"),
        sa.Column("address", sa.Text),
        *_required(sa.BigInteger, "active_at"),
    )
    op.create_table(
        "players",
        _of_a_room(),
        *_required(sa.Integer, "id", "lesson", "sat"),
        *_required(sa.Text, "name", "picture"),
        *_required(sa.Boolean, "teacher", "listed", "removed", "same_tablet"),
        sa.Column("token_digest", sa.Text),
        *(sa.Column(name, sa.Integer) for name in ("table", "partner", "beside")),
        sa.PrimaryKeyConstraint("room_id", "id"),
    )
    op.create_table(
        "rounds",
        _of_a_room(),
        *_required(sa.BigInteger, "id", "started_at"),
        *_required(sa.Integer, "table", "lesson"),
        *_required(sa.Text, "game"),
        sa.Column("level", sa.Text),
        *_required(sa.Boolean, "on_table"),
        sa.PrimaryKeyConstraint("room_id", "id"),
    )
    op.create_table(
        "events",
        _of_a_room(),
        *_required(sa.BigInteger, "round_id"),
        *_required(sa.Integer, "seq"),
        *_required(sa.BigInteger, "version", "at"),
        *_required(sa.Text, "kind", "data"),
        sa.PrimaryKeyConstraint("room_id", "round_id", "seq"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "verdicts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _of_a_room(),
        *_required(sa.Integer, "player"),
        *_required(sa.Text, "move", "result"),
        sa.Column("reason", sa.Text),
    )
    op.create_index("verdicts_by_player", "verdicts", ["room_id", "player"])
    op.create_table(
        "credentials",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.Text, "kind", "name"),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        *_required(sa.BigInteger, "created_at"),
    )
    op.create_table("preferences", sa.Column("name", sa.Text, primary_key=True), *_required(sa.Text, "value"))
