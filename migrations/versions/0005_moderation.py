"""Links for a table's roles, recovery links, grants that are given once, and past evenings."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("table_id", sa.Text()))
    op.add_column("players", sa.Column("recovered_at", sa.BigInteger()))
    op.create_table(
        "grant_keys",
        sa.Column("player", sa.BigInteger(), sa.ForeignKey("players.key"), primary_key=True),
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("amount", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "past_evenings",
        sa.Column("key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
    )
