"""What a teacher arranges is kept with each child, and no longer with the room or a table's number."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("home", sa.Integer))
    op.add_column("players", sa.Column("list_key", sa.Text))
    for flag in ("placed", "provisional"):
        op.add_column("players", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rooms", sa.Column("kept_deck", sa.Text))
    op.add_column("rooms", sa.Column("counted_from", sa.BigInteger, nullable=False, server_default="0"))

    op.execute(
        """UPDATE players SET placed = TRUE
        WHERE "table" IS NOT NULL AND room_id IN (SELECT id FROM rooms WHERE hand_seated)"""
    )
    op.execute("ALTER TABLE rooms DROP COLUMN hand_seated")
    connection = op.get_bind()
    give_home = sa.text(
        """UPDATE players SET home = "table" WHERE room_id = :room AND "table" = :table AND NOT teacher"""
    )
    for room, table_settings in connection.execute(sa.text("SELECT id, table_settings FROM rooms")).all():
        for table, own in json.loads(table_settings).items():
            if own:
                connection.execute(give_home, {"room": room, "table": int(table)})
    op.execute(
        """UPDATE rooms SET counted_from = (
            SELECT COALESCE(MIN(rounds.id) FILTER (WHERE on_table), MAX(rounds.id) + 1, 0)
            FROM rounds WHERE room_id = rooms.id
        )"""
    )
