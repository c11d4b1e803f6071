"""Chips move only here: each move is an entry in the ledger, and a wallet's balance follows from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from baccarat.store.db import bulk
from baccarat.store.db.schema import OWN_SCOPE

Kind = Literal["welcome", "stake", "settlement", "refund", "forfeit", "fresh_stack", "grant", "new_evening"]


@dataclass(slots=True)
class Wallet:
    """A wallet that this transaction has locked. `Entries` keeps its balance and version current."""

    player: int
    scope: str
    balance: int = 0
    version: int = 0
    barred: bool = False


def open_wallets(connection: Connection, players: Sequence[int], scope: str, stack: int, now: int) -> None:
    """Give each player a new wallet in `scope`, with `stack` from the bank."""
    sql = "INSERT INTO wallets (player, scope) SELECT player, :scope FROM {given}"
    bulk.run(connection, sql, "player", [(player,) for player in players], scope=scope)
    entries = Entries("welcome", now)
    for player in players:
        entries.issue(Wallet(player, scope), stack)
    entries.post(connection)


def lock_wallets(connection: Connection, players: Iterable[int], scope: str = OWN_SCOPE) -> dict[int, Wallet]:
    """Lock the players' wallets in one scope. A player who has none there is left out."""
    return {
        wallet.player: wallet for wallet in lock_each(connection, {(player, scope) for player in players})
    }


def lock_each(connection: Connection, wanted: set[tuple[int, str]]) -> list[Wallet]:
    """Lock wallets by player and scope, always in one order so that two writers cannot deadlock.

    The player's row is locked before their wallet, so that no bet can commit behind a ban.
    """
    rows = bulk.fetch(
        connection,
        "p.key, w.scope, w.balance, w.balance_version, p.banned OR p.deleted",
        """{given} CROSS JOIN players p CROSS JOIN wallets w
           WHERE p.key = given.player AND w.player = p.key AND w.scope = given.scope""",
        "player, scope:text",
        list(wanted),
        lock="ORDER BY p.key FOR NO KEY UPDATE OF p, w",
    )
    return [Wallet(*row) for row in rows]


class Entries:
    """Entries of one kind, gathered so that they can be written together."""

    def __init__(self, kind: Kind, at: int) -> None:
        self._kind = kind
        self._at = at
        self._rows: list[Sequence[int | str | None]] = []
        self._wallets: dict[tuple[int, str], Sequence[int | str]] = {}

    def issue(self, wallet: Wallet, amount: int) -> None:
        """Move chips from the bank to a wallet, or back if negative. They never count as winnings."""
        self._add(wallet, None, amount, bank=-amount)

    def stake(self, wallet: Wallet, round_key: int, amount: int) -> None:
        """Move chips from a wallet to the table, or back if negative."""
        self._add(wallet, round_key, -amount, stakes=amount)

    def forfeit(self, wallet: Wallet, round_key: int, amount: int) -> None:
        """Move chips from a wallet to the house, for a tournament's hand on which its player had no stake."""
        self._add(wallet, round_key, -amount, house=amount)

    def settle(
        self, wallet: Wallet, round_key: int, stake: int, returned: int, commission: int, bets: str
    ) -> None:
        self._add(wallet, round_key, returned, -stake, stake - returned - commission, commission, 0, bets)

    def post(self, connection: Connection) -> None:
        bulk.run(
            connection,
            """INSERT INTO ledger (at, kind, player, scope, balance, balance_version, round,
                                   to_player, to_stakes, to_house, to_commission, to_bank, bets)
               SELECT :at, :kind, given.* FROM {given}""",
            "player, scope:text, balance, version, round, "
            "to_player, to_stakes, to_house, to_commission, to_bank, bets:text",
            self._rows,
            at=self._at,
            kind=self._kind,
        )
        bulk.run(
            connection,
            """UPDATE wallets SET balance = given.balance, balance_version = given.version,
                   net = net + given.won, evening_net = evening_net + given.won,
                   evening_rounds = evening_rounds + :rounds
               FROM {given} WHERE wallets.player = given.player AND wallets.scope = given.scope""",
            "player, scope:text, balance, version, won",
            list(self._wallets.values()),
            rounds=int(self._kind == "settlement"),
        )

    def _add(
        self,
        wallet: Wallet,
        round_key: int | None,
        gain: int,
        stakes: int = 0,
        house: int = 0,
        commission: int = 0,
        bank: int = 0,
        bets: str | None = None,
    ) -> None:
        wallet.balance += gain
        wallet.version += 1
        after = (wallet.player, wallet.scope, wallet.balance, wallet.version)
        self._rows.append((*after, round_key, gain, stakes, house, commission, bank, bets))
        self._wallets[wallet.player, wallet.scope] = (*after, -house - commission)
