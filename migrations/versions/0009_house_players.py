"""House players at tables, and practice tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", sa.Column("house_until", sa.BigInteger()))
    op.add_column("tournaments", sa.Column("practice_of", sa.BigInteger()))
    op.create_index("tournaments_status", "tournaments", ["status"])
