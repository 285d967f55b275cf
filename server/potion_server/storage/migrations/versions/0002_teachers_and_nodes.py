"""Several teachers, and several nodes. What is already stored belongs to the first teacher."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    teachers = op.create_table(
        "teachers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.bulk_insert(teachers, [{"name": ""}])
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
    )
    # Plain additions: rebuilding `rooms`, as a batch would on SQLite, deletes all that hangs from it.
    for table in ("rooms", "credentials"):
        op.add_column(table, sa.Column("teacher", sa.Integer, nullable=False, server_default="1"))
    op.add_column("rooms", sa.Column("node", sa.Text))
