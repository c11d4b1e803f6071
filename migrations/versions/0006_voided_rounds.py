"""The reason for which a dealer of real cards voided a round."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("void_reason", sa.Text))
