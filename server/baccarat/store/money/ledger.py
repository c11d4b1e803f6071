"""The only way that chips move: an entry in the ledger, and the balance that follows from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from baccarat.store.db import bulk

Kind = Literal["welcome", "stake", "settlement", "refund", "fresh_stack", "grant", "new_evening"]


@dataclass(slots=True)
class Wallet:
    """A player's balance, locked for this transaction. `Entries` keeps it current."""

    player: int
    balance: int
    version: int
    barred: bool


def lock_wallets(connection: Connection, players: Iterable[int]) -> dict[int, Wallet]:
    """Lock the players' rows, always in one order so that two writers cannot deadlock."""
    rows = bulk.fetch(
        connection,
        "p.key, p.balance, p.balance_version, p.banned OR p.deleted",
        "{given} CROSS JOIN players p WHERE p.key = given.player",
        "player",
        [(player,) for player in set(players)],
        lock="ORDER BY p.key FOR NO KEY UPDATE OF p",
    )
    return {row[0]: Wallet(*row) for row in rows}


class Entries:
    """Entries of one kind, gathered so that they can be written together."""

    def __init__(self, kind: Kind, at: int) -> None:
        self._kind = kind
        self._at = at
        self._rows: list[Sequence[int | str | None]] = []
        self._accounts: dict[int, tuple[int, int, int, int]] = {}

    def issue(self, wallet: Wallet, amount: int) -> None:
        """From the bank to a player, or back if negative. This never counts as winnings."""
        self._add(wallet, None, amount, 0, 0, 0, -amount, None)

    def stake(self, wallet: Wallet, round_key: int, amount: int) -> None:
        """From a player to the table, or back if negative."""
        self._add(wallet, round_key, -amount, amount, 0, 0, 0, None)

    def settle(
        self, wallet: Wallet, round_key: int, stake: int, returned: int, commission: int, bets: str
    ) -> None:
        self._add(wallet, round_key, returned, -stake, stake - returned - commission, commission, 0, bets)

    def post(self, connection: Connection) -> None:
        bulk.run(
            connection,
            """INSERT INTO ledger (at, kind, player, round, to_player, to_stakes, to_house, to_commission,
                                   to_bank, balance, balance_version, bets)
               SELECT :at, :kind, given.* FROM {given}""",
            "player, round, to_player, to_stakes, to_house, to_commission, to_bank, "
            "balance, version, bets:text",
            self._rows,
            at=self._at,
            kind=self._kind,
        )
        bulk.run(
            connection,
            """UPDATE players SET balance = given.balance, balance_version = given.version,
                   net = net + given.won, evening_net = evening_net + given.won,
                   evening_rounds = evening_rounds + :rounds
               FROM {given} WHERE players.key = given.player""",
            "player, balance, version, won",
            list(self._accounts.values()),
            rounds=int(self._kind == "settlement"),
        )

    def _add(
        self,
        wallet: Wallet,
        round_key: int | None,
        player: int,
        stakes: int,
        house: int,
        commission: int,
        bank: int,
        bets: str | None,
    ) -> None:
        wallet.balance += player
        wallet.version += 1
        self._rows.append(
            (
                wallet.player,
                round_key,
                player,
                stakes,
                house,
                commission,
                bank,
                wallet.balance,
                wallet.version,
                bets,
            )
        )
        self._accounts[wallet.player] = (wallet.player, wallet.balance, wallet.version, -house - commission)
