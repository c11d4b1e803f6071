"""Balances move from the players' rows to wallets. Every existing entry and table is in the empty scope."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

MOVED = ("balance", "balance_version", "net", "evening_net", "evening_rounds")


def upgrade() -> None:
    op.create_table(
        "wallets",
        sa.Column("player", sa.BigInteger(), sa.ForeignKey("players.key"), primary_key=True),
        sa.Column("scope", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.BigInteger(), nullable=False, server_default="0") for name in MOVED),
        sa.CheckConstraint("balance BETWEEN 0 AND 9007199254740991", name="wallets_balance"),
        sqlite_with_rowid=False,
    )
    op.execute(f"INSERT INTO wallets SELECT key, '', {', '.join(MOVED)} FROM players")
    with op.batch_alter_table("players") as players:
        players.drop_constraint("players_balance", type_="check")
        for name in MOVED:
            players.drop_column(name)

    # Neither database rewrites a row to add a column with a constant default, so the ledger's triggers stay.
    for table in ("ledger", "tables"):
        op.add_column(table, sa.Column("scope", sa.Text(), nullable=False, server_default=""))
    for index, rows in (("ledger_history", "kind = 'settlement'"), ("ledger_issued", "round IS NULL")):
        op.drop_index(index, "ledger")
        where = sa.text(rows)
        op.create_index(
            index,
            "ledger",
            ["player", "scope", "balance_version"],
            sqlite_where=where,
            postgresql_where=where,
        )
    if op.get_bind().dialect.name == "postgresql":
        # A new column does not wake autovacuum, and the planner would guess that few entries share a scope.
        op.execute("ANALYZE wallets, ledger (scope)")
