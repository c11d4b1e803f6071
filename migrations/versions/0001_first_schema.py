"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "meta",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("has_bus", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "players",
        sa.Column("key", KEY, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("login", sa.Text(), nullable=True),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("balance_version", sa.BigInteger(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("evening_net", sa.BigInteger(), nullable=False),
        sa.Column("evening_rounds", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("balance BETWEEN 0 AND 9007199254740991", name="players_balance"),
        sa.PrimaryKeyConstraint("key"),
        sa.UniqueConstraint("id", name="players_id"),
        sa.UniqueConstraint("login", name="players_login"),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=True),
        sa.Column("chat_on", sa.Boolean(), nullable=False),
        sa.Column("locked_at", sa.BigInteger(), nullable=True),
        sa.Column("end_shoe", sa.Text(), nullable=True),
        sa.Column("changes", sa.BigInteger(), nullable=False),
        sa.Column("dealer", sa.Text(), nullable=True),
        sa.Column("fence", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("state_version", sa.BigInteger(), nullable=False),
        sa.Column("shoe", sa.Text(), nullable=True),
        sa.Column("round", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("code", name="tables_code"),
    )
    op.create_table(
        "audiences",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("watchers", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["node"], ["nodes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "node"),
    )
    op.create_table(
        "chat",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("change", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["tables.id"],
        ),
        sa.PrimaryKeyConstraint("table_id", "change"),
    )
    op.create_table(
        "host_log",
        sa.Column("key", KEY, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=True),
        sa.Column("player", sa.BigInteger(), nullable=True),
        sa.Column("details", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["tables.id"],
        ),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "seats",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("seated", sa.Integer(), nullable=False),
        sa.Column("asked_deal", sa.Text(), nullable=True),
        sa.Column("asked_new_shoe", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["node"], ["nodes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "player", "node"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "shoes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("server_seed", sa.Text(), nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.Column("pledges_hash", sa.Text(), nullable=True),
        sa.Column("mix", sa.Text(), nullable=True),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["tables.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("table_id", "number", name="shoes_number"),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_index("tokens_player", "tokens", ["player"], unique=False)
    op.create_table(
        "last_payouts",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "player"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "audits",
        sa.Column("shoe", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("gzipped", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["shoe"],
            ["shoes.id"],
        ),
        sa.PrimaryKeyConstraint("shoe"),
    )
    op.create_table(
        "pledges",
        sa.Column("shoe", sa.Text(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("pledge", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.ForeignKeyConstraint(
            ["shoe"],
            ["shoes.id"],
        ),
        sa.PrimaryKeyConstraint("shoe", "player"),
        sa.UniqueConstraint("shoe", "pledge", name="pledges_differ"),
    )
    op.create_table(
        "rounds",
        sa.Column("key", KEY, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("shoe", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("seal", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("spots", sa.Text(), nullable=False),
        sa.Column("min_bet", sa.BigInteger(), nullable=False),
        sa.Column("max_bet", sa.BigInteger(), nullable=False),
        sa.Column("max_side_bet", sa.BigInteger(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=True),
        sa.Column("settled_at", sa.BigInteger(), nullable=True),
        sa.Column("staked", sa.BigInteger(), nullable=True),
        sa.Column("returned", sa.BigInteger(), nullable=True),
        sa.Column("commission", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["shoe"],
            ["shoes.id"],
        ),
        sa.ForeignKeyConstraint(
            ["table_id"],
            ["tables.id"],
        ),
        sa.PrimaryKeyConstraint("key"),
        sa.UniqueConstraint("id", name="rounds_id"),
        sa.UniqueConstraint("shoe", "number", name="rounds_number"),
    )
    op.create_index("rounds_table", "rounds", ["table_id", "key"], unique=False)
    op.create_index("rounds_settled", "rounds", ["settled_at"], unique=False)
    op.create_table(
        "bets",
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("stakes", sa.Text(), nullable=False),
        sa.Column("stake", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("stake >= 0", name="bets_stake"),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.ForeignKeyConstraint(
            ["round"],
            ["rounds.key"],
        ),
        sa.PrimaryKeyConstraint("round", "player"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ledger",
        sa.Column("key", KEY, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.BigInteger(), nullable=True),
        sa.Column("to_player", sa.BigInteger(), nullable=False),
        sa.Column("to_stakes", sa.BigInteger(), nullable=False),
        sa.Column("to_house", sa.BigInteger(), nullable=False),
        sa.Column("to_commission", sa.BigInteger(), nullable=False),
        sa.Column("to_bank", sa.BigInteger(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("balance_version", sa.BigInteger(), nullable=False),
        sa.Column("bets", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "to_player + to_stakes + to_house + to_commission + to_bank = 0", name="ledger_zero"
        ),
        sa.ForeignKeyConstraint(
            ["player"],
            ["players.key"],
        ),
        sa.ForeignKeyConstraint(
            ["round"],
            ["rounds.key"],
        ),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index(
        "ledger_history",
        "ledger",
        ["player", "balance_version"],
        unique=False,
        sqlite_where=sa.text("kind = 'settlement'"),
        postgresql_where=sa.text("kind = 'settlement'"),
    )
    op.create_index(
        "ledger_settled_once",
        "ledger",
        ["round", "player"],
        unique=True,
        sqlite_where=sa.text("kind = 'settlement'"),
        postgresql_where=sa.text("kind = 'settlement'"),
    )
    _make_append_only("ledger", "host_log")


def _make_append_only(*tables: str) -> None:
    if op.get_bind().dialect.name == "sqlite":
        for table in tables:
            for change in ("update", "delete"):
                op.execute(
                    f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} "
                    f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
                )
        return
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ "
        "BEGIN RAISE integrity_constraint_violation "
        "USING MESSAGE = TG_TABLE_NAME || ' is append-only'; END $$"
    )
    for table in tables:
        op.execute(
            f"CREATE TRIGGER {table}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
