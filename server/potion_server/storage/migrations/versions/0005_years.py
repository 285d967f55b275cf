"""What a year needs: lessons summed up for the report, archived classes, moved children and stand-ins.

Earlier lessons have no summaries, so a class's are made when its report is next opened.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("archived", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("identity", sa.Text))
    op.add_column("credentials", sa.Column("room_id", sa.Integer))
    op.create_table(
        "summaries",
        sa.Column("room_id", sa.Integer, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("lesson", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
