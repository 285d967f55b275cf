"""Each child's own language, card faces and calm setting, and the circle who last shared a screen."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.Text))
    op.add_column("players", sa.Column("faces", sa.Text))
    op.add_column("players", sa.Column("calm", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("circle", sa.Integer))
