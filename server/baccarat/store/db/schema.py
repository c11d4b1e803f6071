"""The database as it is today. A test holds the migrations to it.

A `key` is a row's number, which never leaves the server; an `id` is what clients see. Amounts are
hundredths of a chip, and times are Unix milliseconds.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

# SQLite numbers rows by itself only in a column declared INTEGER.
Key = BigInteger().with_variant(Integer, "sqlite")

# A player's own wallet is in this scope, and so is every ordinary table.
OWN_SCOPE = ""

metadata = MetaData()


def _partial_index(name: str, where: str, *columns: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


meta = Table(
    "meta",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("key", Key, primary_key=True),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("login", Text),
    Column("password_hash", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("banned", Boolean, nullable=False, default=False),
    Column("muted", Boolean, nullable=False, default=False),
    Column("deleted", Boolean, nullable=False, default=False),
    Column("colour", Integer),
    # The host last made a recovery link for this player at this time.
    Column("recovered_at", BigInteger),
    UniqueConstraint("id", name="players_id"),
    UniqueConstraint("login", name="players_login"),
)

# Every player has a wallet in `OWN_SCOPE`. Chips never pass from one scope to another.
wallets = Table(
    "wallets",
    metadata,
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("scope", Text, primary_key=True),
    Column("balance", BigInteger, nullable=False, server_default="0"),
    Column("balance_version", BigInteger, nullable=False, server_default="0"),
    Column("net", BigInteger, nullable=False, server_default="0"),
    Column("evening_net", BigInteger, nullable=False, server_default="0"),
    Column("evening_rounds", BigInteger, nullable=False, server_default="0"),
    CheckConstraint("balance BETWEEN 0 AND 9007199254740991", name="wallets_balance"),
    sqlite_with_rowid=False,
)

players_with_own_wallet = players.join(
    wallets, (wallets.c.player == players.c.key) & (wallets.c.scope == OWN_SCOPE)
)

# `player` is null for the tokens of a role, such as the host's. `table_id` is the one table of a role.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("player", BigInteger, ForeignKey("players.key")),
    Column("kind", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("table_id", Text),
    Index("tokens_player", "player"),
)

# `changes` counts the host's edits and the chat, so that a node can tell when it has missed one.
# `shoe` and `round` are the latest, live or not. `state` is the dealer's, and holds no secret.
# `scope` says which of a player's wallets their bets use, and never changes. A `finished` table is a
# tournament's, and needs no dealer.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("settings", Text, nullable=False),
    Column("status", Text, nullable=False, default="open"),
    Column("code", Text),
    Column("chat_on", Boolean, nullable=False, default=True),
    Column("locked_at", BigInteger),
    Column("end_shoe", Text),
    Column("changes", BigInteger, nullable=False, default=0),
    Column("dealer", Text),
    Column("fence", BigInteger, nullable=False, default=0),
    Column("state", Text, nullable=False, default="{}"),
    Column("state_version", BigInteger, nullable=False, default=0),
    Column("shoe", Text),
    Column("round", Text),
    Column("scope", Text, nullable=False, server_default=OWN_SCOPE),
    Column("finished", Boolean, nullable=False, server_default=false()),
    # This is null with no house players, 0 while someone is with them, and else the time they wait until.
    Column("house_until", BigInteger),
    # A private tournament's tables all have its code.
    _partial_index("tables_code", "scope = ''", "code", unique=True),
    _partial_index("tables_unfinished", "NOT finished", "id"),
)

# A shoe takes pledges until it has a `pledges_hash`, and then seeds until it has a `mix`.
shoes = Table(
    "shoes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("rules", Text, nullable=False),
    Column("server_seed", Text, nullable=False),
    Column("commitment", Text, nullable=False),
    Column("pledges_hash", Text),
    Column("mix", Text),
    Column("started_at", BigInteger, nullable=False),
    Column("ended", Text),
    UniqueConstraint("table_id", "number", name="shoes_number"),
)

pledges = Table(
    "pledges",
    metadata,
    Column("shoe", Text, ForeignKey("shoes.id"), primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("pledge", Text, nullable=False),
    Column("seed", Text),
    UniqueConstraint("shoe", "pledge", name="pledges_differ"),
)

# `status` runs open, closed, settled. A restore makes a round void, and so does a dealer of real cards, with
# a `void_reason`. That round leaves its `number` to the next, and has a negative one. A real shoe's seed,
# commitment and seals are empty.
rounds = Table(
    "rounds",
    metadata,
    Column("key", Key, primary_key=True),
    Column("id", Text, nullable=False),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
    Column("shoe", Text, ForeignKey("shoes.id"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("seal", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("spots", Text, nullable=False),
    Column("min_bet", BigInteger, nullable=False),
    Column("max_bet", BigInteger, nullable=False),
    Column("max_side_bet", BigInteger, nullable=False),
    Column("cards", Text),
    Column("settled_at", BigInteger),
    Column("staked", BigInteger),
    Column("returned", BigInteger),
    Column("commission", BigInteger),
    Column("void_reason", Text),
    UniqueConstraint("id", name="rounds_id"),
    UniqueConstraint("shoe", "number", name="rounds_number"),
    Index("rounds_table", "table_id", "key"),
    Index("rounds_settled", "settled_at"),
)

# A row is a player's last accepted bet in a round. `stakes` is JSON, and `stake` is its sum.
bets = Table(
    "bets",
    metadata,
    Column("round", BigInteger, ForeignKey("rounds.key"), primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("stakes", Text, nullable=False),
    Column("stake", BigInteger, nullable=False),
    Column("secret", Boolean, nullable=False, server_default=false()),
    CheckConstraint("stake >= 0", name="bets_stake"),
    sqlite_with_rowid=False,
)


# Each round of a blind shoe has a row. It takes pledges until it has a `pledges_hash`, and then seeds until
# it has a `mix`.
draws = Table(
    "draws",
    metadata,
    Column("round", BigInteger, ForeignKey("rounds.key"), primary_key=True),
    Column("cards_left", Text, nullable=False),
    Column("bets_hash", Text),
    Column("pledges_hash", Text),
    Column("mix", Text),
    sqlite_with_rowid=False,
)

# A pledge is `excused` if it stood during a restart, so that its seed may be missing without blame.
round_pledges = Table(
    "round_pledges",
    metadata,
    Column("round", BigInteger, ForeignKey("draws.round"), primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("pledge", Text, nullable=False),
    Column("seed", Text),
    Column("excused", Boolean, nullable=False),
    UniqueConstraint("round", "pledge", name="round_pledges_differ"),
    sqlite_with_rowid=False,
)

# A row counts the `rounds` of a blind shoe in which a player's seed was missing and not excused.
missed_seeds = Table(
    "missed_seeds",
    metadata,
    Column("shoe", Text, ForeignKey("shoes.id"), primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("rounds", Integer, nullable=False),
    sqlite_with_rowid=False,
)


# One row is one whole entry: what each of the five accounts gains, which sums to zero. `player` and `scope`
# name the wallet, and `balance` is its balance afterwards. `bets` is what a settlement paid on each spot, as
# JSON. Triggers forbid changes.
ledger = Table(
    "ledger",
    metadata,
    Column("key", Key, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("player", BigInteger, ForeignKey("players.key"), nullable=False),
    Column("round", BigInteger, ForeignKey("rounds.key")),
    Column("to_player", BigInteger, nullable=False),
    Column("to_stakes", BigInteger, nullable=False),
    Column("to_house", BigInteger, nullable=False),
    Column("to_commission", BigInteger, nullable=False),
    Column("to_bank", BigInteger, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("balance_version", BigInteger, nullable=False),
    Column("bets", Text),
    Column("scope", Text, nullable=False, server_default=OWN_SCOPE),
    CheckConstraint("to_player + to_stakes + to_house + to_commission + to_bank = 0", name="ledger_zero"),
    _partial_index("ledger_settled_once", "kind = 'settlement'", "round", "player", unique=True),
    _partial_index("ledger_forfeited_once", "kind = 'forfeit'", "round", "player", unique=True),
    _partial_index("ledger_history", "kind = 'settlement'", "player", "scope", "balance_version"),
    _partial_index("ledger_issued", "round IS NULL", "player", "scope", "balance_version"),
)

# A row names a player's latest settled round at a table. The ledger could find it only by a long search.
last_payouts = Table(
    "last_payouts",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("player", BigInteger, primary_key=True),
    Column("round", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

audits = Table(
    "audits",
    metadata,
    Column("shoe", Text, ForeignKey("shoes.id"), primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("gzipped", LargeBinary, nullable=False),
)

# `change` is the table's count of changes when the line was said.
chat = Table(
    "chat",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("change", BigInteger, primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
)

# Triggers forbid changes to the host's log.
host_log = Table(
    "host_log",
    metadata,
    Column("key", Key, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("action", Text, nullable=False),
    Column("table_id", Text, ForeignKey("tables.id")),
    Column("player", BigInteger, ForeignKey("players.key")),
    Column("details", Text, nullable=False),
    Column("tournament", Text),
)

# A row is a grant that came with an `Idempotency-Key`, of which `hash` is the hash.
grant_keys = Table(
    "grant_keys",
    metadata,
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("amount", BigInteger, nullable=False),
)

# `results` is JSON, best first: each player's id, net and count of rounds. It holds no name.
past_evenings = Table(
    "past_evenings",
    metadata,
    Column("key", Key, primary_key=True),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("results", Text, nullable=False),
)

# `code` is a private tournament's key. `next` is the tournament that ran this one again, with the same code.
tournaments = Table(
    "tournaments",
    metadata,
    Column("key", Key, primary_key=True),
    Column("id", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("code", Text),
    Column("status", Text, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("next", Text),
    # A practice tournament has the key of its one person.
    Column("practice_of", BigInteger),
    Index("tournaments_status", "status"),
    UniqueConstraint("id", name="tournaments_id"),
    Index("tournaments_code", "code"),
)

# `stage` is the latest that the player has reached.
entrants = Table(
    "entrants",
    metadata,
    Column("key", Key, primary_key=True),
    Column("tournament", Text, ForeignKey("tournaments.id"), nullable=False),
    Column("player", BigInteger, ForeignKey("players.key"), nullable=False),
    Column("stage", Integer, nullable=False),
    UniqueConstraint("tournament", "player", name="entrants_once"),
)

# A row is a tournament's table, with what a bet must know of its state. `turn` is the player who may bet, and
# is null where all bet together.
heats = Table(
    "heats",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("tournament", Text, ForeignKey("tournaments.id"), nullable=False),
    Column("stage", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("secret_bets", Integer, nullable=False),
    Column("hand", Integer, nullable=False),
    Column("turn", BigInteger),
    UniqueConstraint("tournament", "stage", "number", name="heats_number"),
)

# A row is a `Place`: one player's seat in one stage.
places = Table(
    "places",
    metadata,
    Column("table_id", Text, ForeignKey("heats.table_id"), primary_key=True),
    Column("player", BigInteger, ForeignKey("players.key"), primary_key=True),
    Column("tournament", Text, nullable=False),
    Column("stage", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("chips", BigInteger, nullable=False),
    Column("lasted", Integer, nullable=False),
    Column("playoff", Integer, nullable=False),
    Column("playing", Boolean, nullable=False),
    Column("missed_cut", Boolean, nullable=False),
    UniqueConstraint("tournament", "stage", "player", name="places_seated_once"),
    sqlite_with_rowid=False,
)

# The last three tables hold the running servers and who is connected to each. No row outlives its node.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("has_bus", Boolean, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

audiences = Table(
    "audiences",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("node", Text, ForeignKey("nodes.id", ondelete="CASCADE"), primary_key=True),
    Column("watchers", Integer, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("player", BigInteger, primary_key=True),
    Column("node", Text, ForeignKey("nodes.id", ondelete="CASCADE"), primary_key=True),
    Column("seated", Integer, nullable=False),
    Column("asked_deal", Text),
    Column("asked_new_shoe", Text),
    sqlite_with_rowid=False,
)
