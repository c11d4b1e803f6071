"""Taking bets, many at a time. A bet succeeds only while its round's row says that it is open."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

from baccarat.protocol.parts import MAX_AMOUNT, Stakes
from baccarat.protocol.socket import Bet, BetAccepted, BetRejected, RejectionCode
from baccarat.rules.bets import CHIP, MAIN_SPOTS, Spot
from baccarat.store.db import bulk
from baccarat.store.money.ledger import Entries, Wallet, lock_wallets
from baccarat.store.play import player_view

# Leaves room for the largest wins at every table at once, so that no settlement can overflow.
MAX_BALANCE_TO_BET = MAX_AMOUNT // 2


class Wager(NamedTuple):
    table: str
    player: int
    bet: Bet
    at: int


class _Round(NamedTuple):
    """A table's latest round."""

    key: int
    is_open: bool
    spots: list[Spot]
    min_bet: int
    max_bet: int
    max_side_bet: int


class _Accepted(NamedTuple):
    revision: int
    stakes: str
    stake: int


class _Rejection(Exception):
    def __init__(self, code: RejectionCode, message: str) -> None:
        self.code = code
        self.message = message


_NO_BET = _Accepted(0, "{}", 0)


def place(connection: Connection, wagers: Sequence[Wager]) -> list[BetAccepted | BetRejected]:
    """Judge the wagers in order, and write those that are accepted."""
    rounds = _lock_rounds(connection, {wager.bet.round for wager in wagers})
    wallets = lock_wallets(connection, (wager.player for wager in wagers))
    places = [rounds.get((wager.table, wager.bet.round)) for wager in wagers]
    # Read after the players are locked, so that a bet which another node has just taken is seen.
    last = _last_accepted(
        connection, {(at.key, w.player) for at, w in zip(places, wagers, strict=True) if at}
    )

    entries = Entries("stake", wagers[0].at)
    changed: set[tuple[int, int]] = set()
    answers: list[BetAccepted | _Rejection] = []
    for (_, player, bet, _), round_ in zip(wagers, places, strict=True):
        wallet = wallets[player]
        try:
            if wallet.barred:
                raise _Rejection("not_signed_in", "This account may not bet.")
            if round_ is None:
                raise _Rejection("betting_closed", "That is not the round in play.")
            before = last.get((round_.key, player), _NO_BET)
            stakes = {
                spot: stake for spot, stake in bet.stakes.items() if stake != 0 or type(stake) is not int
            }
            if not _is_repeat(bet.revision, stakes, before):
                taken = _judge(bet.revision, stakes, round_, before, wallet)
                if taken.stake != before.stake:
                    entries.stake(wallet, round_.key, taken.stake - before.stake)
                last[round_.key, player] = taken
                changed.add((round_.key, player))
        except _Rejection as rejection:
            answers.append(rejection)
        else:
            answers.append(_acceptance(bet, stakes, wallet))

    bulk.run(
        connection,
        """INSERT INTO bets (round, player, revision, stakes, stake) SELECT * FROM {given} WHERE true
           ON CONFLICT (round, player) DO UPDATE
           SET revision = excluded.revision, stakes = excluded.stakes, stake = excluded.stake""",
        "round, player, revision, stakes:text, stake",
        [(*key, *last[key]) for key in changed],
    )
    entries.post(connection)
    return _with_rejections_explained(connection, wagers, answers)


def _is_repeat(revision: int, stakes: dict[str, Any], before: _Accepted) -> bool:
    return (
        0 < revision == before.revision
        and stakes == from_json(before.stakes)
        and all(type(stake) is int for stake in stakes.values())
    )


def _judge(
    revision: int, stakes: dict[str, Any], round_: _Round, before: _Accepted, wallet: Wallet
) -> _Accepted:
    if not round_.is_open:
        raise _Rejection("betting_closed", "Betting on this round has closed.")
    if revision <= before.revision:
        raise _Rejection("stale", f"The revision must be above {before.revision}, the last one accepted.")
    if any(spot not in round_.spots for spot in stakes):
        raise _Rejection("unknown_spot", f"The spots at this table are {', '.join(round_.spots)}.")
    if any(type(stake) is not int or stake < 0 or stake % CHIP for stake in stakes.values()):
        raise _Rejection("invalid_stake", f"A stake is whole chips: an integer that is a multiple of {CHIP}.")
    if any(stake < round_.min_bet for stake in stakes.values()):
        raise _Rejection("below_minimum", f"The minimum on a spot is {round_.min_bet // CHIP}.")
    for spot, stake in stakes.items():
        maximum = round_.max_bet if spot in MAIN_SPOTS else round_.max_side_bet
        if stake > maximum:
            raise _Rejection("above_maximum", f"The maximum on {spot} is {maximum // CHIP}.")
    total = sum(stakes.values())
    if total and wallet.balance > MAX_BALANCE_TO_BET:
        raise _Rejection("above_maximum", "This balance is too large to win any more.")
    if total - before.stake > wallet.balance:
        raise _Rejection("insufficient_funds", "You do not have enough chips for that.")
    in_table_order = {spot: stakes[spot] for spot in round_.spots if spot in stakes}
    return _Accepted(revision, to_json(in_table_order).decode(), total)


def _acceptance(bet: Bet, stakes: Any, wallet: Wallet) -> BetAccepted:
    judged: Stakes = stakes
    return BetAccepted(
        round=bet.round,
        revision=bet.revision,
        stakes=judged,
        balance=wallet.balance,
        balance_version=wallet.version,
    )


def _lock_rounds(connection: Connection, ids: set[str]) -> dict[tuple[str, str], _Round]:
    # FOR SHARE makes the dealer's close wait for this commit, or this wait for the close.
    rows = bulk.fetch(
        connection,
        "r.table_id, r.id, r.key, r.status, r.spots, r.min_bet, r.max_bet, r.max_side_bet",
        """{given} CROSS JOIN rounds r CROSS JOIN tables t
           WHERE r.id = given.id AND t.id = r.table_id AND t.round = r.id AND r.status <> 'void'""",
        "id:text",
        [(round_id,) for round_id in ids],
        lock="ORDER BY r.key FOR SHARE OF r",
    )
    return {
        (table, round_id): _Round(key, status == "open", spots.split(), *limits)
        for table, round_id, key, status, spots, *limits in rows
    }


def _last_accepted(connection: Connection, keys: set[tuple[int, int]]) -> dict[tuple[int, int], _Accepted]:
    rows = bulk.fetch(
        connection,
        "b.round, b.player, b.revision, b.stakes, b.stake",
        "{given} CROSS JOIN bets b WHERE b.round = given.round AND b.player = given.player",
        "round, player",
        list(keys),
    )
    return {(round_key, player): _Accepted(*bet) for round_key, player, *bet in rows}


def _with_rejections_explained(
    connection: Connection, wagers: Sequence[Wager], answers: list[BetAccepted | _Rejection]
) -> list[BetAccepted | BetRejected]:
    rejected: dict[str, set[int]] = {}
    for wager, answer in zip(wagers, answers, strict=True):
        if isinstance(answer, _Rejection):
            rejected.setdefault(wager.table, set()).add(wager.player)
    yous = {
        table: player_view.at_table(connection, table, players).players for table, players in rejected.items()
    }
    return [
        BetRejected(
            round=wager.bet.round,
            revision=wager.bet.revision,
            code=answer.code,
            message=answer.message,
            you=yous[wager.table][wager.player],
        )
        if isinstance(answer, _Rejection)
        else answer
        for wager, answer in zip(wagers, answers, strict=True)
    ]
