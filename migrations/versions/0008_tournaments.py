"""Tournaments, with their entrants, tables and places, secret bets and forfeits."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

KEY = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _partial_index(name: str, table: str, rows: str, *columns: str, unique: bool) -> None:
    where = sa.text(rows)
    op.create_index(name, table, list(columns), unique=unique, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    with op.batch_alter_table("tables") as tables:
        tables.drop_constraint("tables_code", type_="unique")
        tables.add_column(sa.Column("finished", sa.Boolean(), nullable=False, server_default=sa.false()))
    _partial_index("tables_code", "tables", "scope = ''", "code", unique=True)
    _partial_index("tables_unfinished", "tables", "NOT finished", "id", unique=False)
    _partial_index("ledger_forfeited_once", "ledger", "kind = 'forfeit'", "round", "player", unique=True)
    op.add_column("bets", sa.Column("secret", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("host_log", sa.Column("tournament", sa.Text()))
    op.create_table(
        "tournaments",
        sa.Column("key", KEY, primary_key=True),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("code", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("next", sa.Text()),
        sa.UniqueConstraint("id", name="tournaments_id"),
    )
    op.create_index("tournaments_code", "tournaments", ["code"])
    op.create_table(
        "entrants",
        sa.Column("key", KEY, primary_key=True),
        sa.Column("tournament", sa.Text(), sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("player", sa.BigInteger(), sa.ForeignKey("players.key"), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.UniqueConstraint("tournament", "player", name="entrants_once"),
    )
    op.create_table(
        "heats",
        sa.Column("table_id", sa.Text(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("tournament", sa.Text(), sa.ForeignKey("tournaments.id"), nullable=False),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("stage", "number", "secret_bets", "hand")
        ),
        sa.Column("turn", sa.BigInteger()),
        sa.UniqueConstraint("tournament", "stage", "number", name="heats_number"),
    )
    op.create_table(
        "places",
        sa.Column("table_id", sa.Text(), sa.ForeignKey("heats.table_id"), primary_key=True),
        sa.Column("player", sa.BigInteger(), sa.ForeignKey("players.key"), primary_key=True),
        sa.Column("tournament", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("stage", "seat")),
        sa.Column("chips", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("lasted", "playoff")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("playing", "missed_cut")),
        sa.UniqueConstraint("tournament", "stage", "player", name="places_seated_once"),
        sqlite_with_rowid=False,
    )
