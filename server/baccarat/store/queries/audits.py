"""A revealed shoe's audit file: built once from what was stored, and then kept."""

import gzip
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, select, text

from baccarat.fairness.shuffle import shuffle
from baccarat.fairness.signing import sign_audit
from baccarat.game.stored_cards import read_cards
from baccarat.rules.bets import ShoeKind
from baccarat.rules.shoe import burn_size
from baccarat.store.db.database import Database
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import audits, shoes
from baccarat.store.play import voids
from baccarat.store.play.shoes import offers
from baccarat.store.queries import draws, history

# The event loop waits for a busy thread at every socket that it reads. So after each round the builder rests
# for this many times as long as it worked, and the table's bets catch up.
_REST = 2


class AuditFile(NamedTuple):
    size: int
    gzipped: bytes


def size_of(connection: Connection, shoe: str) -> int | None:
    return connection.execute(select(audits.c.size).where(audits.c.shoe == shoe)).scalar()


def load(connection: Connection, shoe: str) -> AuditFile | None:
    row = connection.execute(select(audits.c.size, audits.c.gzipped).where(audits.c.shoe == shoe)).first()
    return AuditFile(*row) if row else None


def keep(connection: Connection, shoe: str, file: AuditFile) -> None:
    # Two nodes that build a file at once get the same bytes.
    connection.execute(
        text("INSERT INTO audits VALUES (:shoe, :size, :gzipped) ON CONFLICT (shoe) DO NOTHING"),
        {"shoe": shoe, **file._asdict()},
    )


def build(database: Database, shoe: str, signing_key: str) -> AuditFile:
    """Read a round at a time, with no transaction open between rounds. A revealed shoe never changes."""
    with database.reading() as connection:
        row = connection.execute(select(shoes).where(shoes.c.id == shoe)).one()
        offered, settled = offers(connection, shoe), history.settled_in(connection, shoe)
        voided = voids.listed(connection, shoe)
    assert row.ended is not None, "a live shoe has no audit file"
    rules = from_json(row.rules)
    head = {
        "shoe": shoe,
        "table": row.table_id,
        "number": row.number,
        "rules": rules,
        "ended": row.ended,
    }
    kind = rules.get("shoe", "sealed")
    if kind == "real":
        head["voided"] = voided
    else:
        head |= {"commitment": row.commitment, "server_seed": row.server_seed}
    if kind == "sealed":
        head |= _sealed_head(row, offered, rules["decks"])
    file = sign_audit(head, _rounds(database, settled, kind), signing_key)
    return AuditFile(len(file), gzip.compress(file, compresslevel=4, mtime=0))


def _sealed_head(row: AnyRow, offered: dict[str, str | None], decks: int) -> dict[str, Any]:
    sealed = shuffle(row.server_seed, row.mix, decks)
    return {
        "pledges": sorted(offered),
        "player_seeds": sorted(filter(None, offered.values())),
        "seal": sealed.seals[0],
        "burn": [str(card) for card in sealed.cards[: burn_size(sealed.cards[0])]],
    }


def _rounds(database: Database, settled: Iterable[AnyRow], kind: ShoeKind) -> Iterator[dict[str, Any]]:
    for row in settled:
        began = time.thread_time()
        with database.reading() as connection:
            bettors = history.paid_in(connection, row.key)
            proof = draws.drawn(connection, row.id).audit_fields if kind == "blind" else {}
        coup = read_cards(row.cards)
        yield {
            "id": row.id,
            "number": row.number,
            **({"seal": row.seal} if row.seal else {}),
            **proof,
            "player": list(map(str, coup.player)),
            "banker": list(map(str, coup.banker)),
            "winner": coup.winner,
            "settled_at": row.settled_at,
            "bets": [
                {"player_id": player_id, **bet}
                for player_id, _, paid, _ in bettors
                for bet in from_json(paid)
            ],
        }
        time.sleep(_REST * (time.thread_time() - began))
