"""The draws of blind rounds, their pledges and seeds, and who has missed a seed."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "draws",
        sa.Column("round", sa.BigInteger, sa.ForeignKey("rounds.key"), primary_key=True),
        sa.Column("cards_left", sa.Text, nullable=False),
        sa.Column("bets_hash", sa.Text),
        sa.Column("pledges_hash", sa.Text),
        sa.Column("mix", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "round_pledges",
        sa.Column("round", sa.BigInteger, sa.ForeignKey("draws.round"), primary_key=True),
        sa.Column("player", sa.BigInteger, sa.ForeignKey("players.key"), primary_key=True),
        sa.Column("pledge", sa.Text, nullable=False),
        sa.Column("seed", sa.Text),
        sa.Column("excused", sa.Boolean, nullable=False),
        sa.UniqueConstraint("round", "pledge", name="round_pledges_differ"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "missed_seeds",
        sa.Column("shoe", sa.Text, sa.ForeignKey("shoes.id"), primary_key=True),
        sa.Column("player", sa.BigInteger, sa.ForeignKey("players.key"), primary_key=True),
        sa.Column("rounds", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
