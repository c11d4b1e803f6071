"""An index of the chips that each player was issued, for their history."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    issued = sa.text("round IS NULL")
    op.create_index(
        "ledger_issued", "ledger", ["player", "balance_version"], sqlite_where=issued, postgresql_where=issued
    )
