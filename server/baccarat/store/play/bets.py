"""Taking bets, many at a time. A bet succeeds only while its round's row says that it is open."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

from baccarat.game.bets import NO_BET, Placed, Rejection, RoundTerms, judge_bet
from baccarat.protocol.socket import Bet, BetAccepted, BetRejected
from baccarat.store.db import bulk
from baccarat.store.db.schema import OWN_SCOPE
from baccarat.store.money.ledger import Entries, lock_each
from baccarat.store.play import player_view
from baccarat.store.tournament import heats


class Wager(NamedTuple):
    table: str
    player: int
    bet: Bet
    at: int


class _Round(NamedTuple):
    key: int
    scope: str
    terms: RoundTerms | None


_NOT_IN_PLAY = _Round(0, OWN_SCOPE, None)


def place(connection: Connection, wagers: Sequence[Wager]) -> list[BetAccepted | BetRejected]:
    """Judge the wagers in order, and write those that are accepted."""
    rounds = _lock_rounds(connection, {wager.bet.round for wager in wagers})
    asked = [(player, bet, rounds.get((table, bet.round), _NOT_IN_PLAY)) for table, player, bet, _ in wagers]
    # A player may have no wallet at the table, but their own always exists and says whether they are barred.
    wanted = {(player, scope) for player, _, round_ in asked for scope in (OWN_SCOPE, round_.scope)}
    wallets = {(wallet.player, wallet.scope): wallet for wallet in lock_each(connection, wanted)}
    # The bets are read after the wallets are locked, so that one which another node has just taken is seen.
    last = _last_placed(connection, {(round_.key, player) for player, _, round_ in asked})
    standing = heats.entries(
        connection,
        (
            (table, player)
            for table, player, bet, _ in wagers
            if _may_be_a_heat(rounds.get((table, bet.round)))
        ),
    )

    entries = Entries("stake", wagers[0].at)
    changed = {}
    answers: list[BetAccepted | Rejection] = []
    for wager, (player, bet, (key, scope, terms)) in zip(wagers, asked, strict=True):
        wallet, before = wallets.get((player, scope)), last.get((key, player), NO_BET)
        balance = wallet.balance if wallet else None
        placed = judge_bet(
            bet,
            terms,
            before,
            balance,
            wallets[player, OWN_SCOPE].barred,
            standing.get((wager.table, player)),
        )
        if isinstance(placed, Rejection):
            answers.append(placed)
            continue
        assert wallet is not None
        if placed is not before:
            last[key, player] = changed[key, player] = placed
            if more := placed.total - before.total:
                entries.stake(wallet, key, more)
        answers.append(
            BetAccepted(
                round=bet.round,
                revision=bet.revision,
                stakes={spot: placed.stakes[spot] for spot in bet.stakes if spot in placed.stakes},
                balance=wallet.balance,
                balance_version=wallet.version,
                secret=placed.secret or None,
            )
        )

    bulk.run(
        connection,
        """INSERT INTO bets (round, player, revision, stakes, stake, secret)
           SELECT round, player, revision, stakes, stake, secret = 1 FROM {given} WHERE true
           ON CONFLICT (round, player) DO UPDATE
           SET revision = excluded.revision, stakes = excluded.stakes, stake = excluded.stake,
               secret = excluded.secret""",
        "round, player, revision, stakes:text, stake, secret",
        [
            (*key, one.revision, to_json(one.stakes).decode(), one.total, int(one.secret))
            for key, one in changed.items()
        ],
    )
    entries.post(connection)
    return _with_rejections_explained(connection, wagers, answers)


def _may_be_a_heat(round_: _Round | None) -> bool:
    return round_ is None or round_.scope != OWN_SCOPE


def _lock_rounds(connection: Connection, ids: set[str]) -> dict[tuple[str, str], _Round]:
    # FOR SHARE makes the dealer's close wait for this commit, or this wait for the close.
    rows = bulk.fetch(
        connection,
        "r.table_id, r.id, r.key, t.scope, r.status, r.spots, r.min_bet, r.max_bet, r.max_side_bet",
        """{given} CROSS JOIN rounds r CROSS JOIN tables t
           WHERE r.id = given.id AND t.id = r.table_id AND t.round = r.id AND r.status <> 'void'""",
        "id:text",
        [(round_id,) for round_id in ids],
        lock="ORDER BY r.key FOR SHARE OF r",
    )
    return {
        (table, round_id): _Round(key, scope, RoundTerms(status == "open", spots.split(), *limits))
        for table, round_id, key, scope, status, spots, *limits in rows
    }


def _last_placed(connection: Connection, keys: set[tuple[int, int]]) -> dict[tuple[int, int], Placed]:
    rows = bulk.fetch(
        connection,
        "b.round, b.player, b.revision, b.stakes, b.stake, b.secret",
        "{given} CROSS JOIN bets b WHERE b.round = given.round AND b.player = given.player",
        "round, player",
        list(keys),
    )
    return {
        (key, player): Placed(revision, from_json(stakes), total, bool(secret))
        for key, player, revision, stakes, total, secret in rows
    }


def _with_rejections_explained(
    connection: Connection, wagers: Sequence[Wager], answers: list[BetAccepted | Rejection]
) -> list[BetAccepted | BetRejected]:
    rejected: dict[str, set[int]] = {}
    for wager, answer in zip(wagers, answers, strict=True):
        if isinstance(answer, Rejection):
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
        if isinstance(answer, Rejection)
        else answer
        for wager, answer in zip(wagers, answers, strict=True)
    ]
