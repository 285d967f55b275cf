"""What each child knows and has answered, their pinned step, and a class's pause and routine.

Earlier rounds count as not yet learnt from, so a class's progress is built from them when it is next opened.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("players", sa.Column("step", sa.Text))
    op.add_column("rooms", sa.Column("routine", sa.Text))
    op.add_column("rooms", sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rounds", sa.Column("learnt", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table("desks", *_of_a_child(), sa.Column("data", sa.Text, nullable=False))
    op.create_table(
        "first_tries",
        *_of_a_child(),
        sa.Column("n", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("lesson", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("fact", sa.Text, nullable=False),
        sa.Column("right", sa.Boolean, nullable=False),
        sa.Column("took_ms", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )


def _of_a_child() -> list[sa.Column[int]]:
    return [
        sa.Column("room_id", sa.Integer, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
    ]
