"""A table's dealer moves for its house players. They keep nothing in memory, so any node can go on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from baccarat.game import house_players
from baccarat.game.facts import Facts, HouseBettor, HouseFacts
from baccarat.game.house_players import HOUSE_WAITS_SECONDS, PRACTICE_WAITS_SECONDS, STAYING, HouseMove
from baccarat.game.machine import live_round, live_shoe
from baccarat.game.state import TableState
from baccarat.game.stored_cards import read_cards
from baccarat.protocol.socket import Bet, BetRejected
from baccarat.rules.bets import SettledBet
from baccarat.store import Connection
from baccarat.store.money.ledger import Entries, Wallet, lock_wallets
from baccarat.store.people.house_players import move_until
from baccarat.store.play import bets, house_bets
from baccarat.store.tournament import heats, practice
from baccarat.strategy import house
from baccarat.strategy.view import Rival, TournamentView, View, count_unseen

STACK_IN_UNITS = 200


def read_facts(connection: Connection, state: TableState, facts: Facts) -> Facts:
    table, heat, anyone = facts.table, state.heat, facts.company.signed_in > 0
    rows: Sequence[Sequence[int | str]] = []
    if state.phase == "betting":
        round_id = live_round(state).id
        if heat and heat.waiting_since is not None:
            rows = house_bets.yet_to_bet_in_heat(connection, table.id, round_id, heat.on_turn)
        elif not heat and anyone and table.house_until == STAYING:
            rows = house_bets.yet_to_bet(connection, house_players.ids_at(table.id), round_id)
    to_bet = sorted(HouseBettor(house_players.bets_at(state, str(id)), int(key), str(id)) for key, id in rows)
    return replace(facts, house=HouseFacts(anyone, tuple(to_bet)))


def play(connection: Connection, state: TableState, facts: Facts, move: HouseMove, now: int) -> None:
    table, until = facts.table.id, facts.table.house_until
    match move:
        case HouseMove.BET:
            bet(connection, state, facts, facts.house.to_bet[:1], now)
        case HouseMove.WAIT:
            seconds = PRACTICE_WAITS_SECONDS if state.heat else HOUSE_WAITS_SECONDS
            move_until(connection, table, until, now + seconds * 1000)
        case HouseMove.STAY:
            move_until(connection, table, until, STAYING)
        case HouseMove.LEAVE:
            if move_until(connection, table, until, None) and state.heat:
                practice.abandon(connection, state.heat.tournament, table)


def bet(
    connection: Connection, state: TableState, facts: Facts, bettors: Sequence[HouseBettor], now: int
) -> None:
    """Place each house player's bet as anyone's is placed. One that is refused sits the round out."""
    wallets = lock_wallets(connection, (one.key for one in bettors), facts.table.scope)
    if not state.heat:
        _refill(connection, state, list(wallets.values()), now)
    ranks = _ranks(connection, state, facts.table.id, bettors)

    def wager(player: int, stakes: dict[str, int]) -> bets.Wager:
        message = Bet(type="bet", round=live_round(state).id, revision=1, stakes=stakes)
        return bets.Wager(facts.table.id, player, message, now)

    wagers = [
        wager(one.key, _choose(connection, state, one, wallets[one.key].balance, ranks.get(one.id)))
        for one in bettors
    ]
    answers = zip(wagers, bets.place(connection, wagers), strict=True)
    if refused := [wager(one.player, {}) for one, answer in answers if isinstance(answer, BetRejected)]:
        bets.place(connection, refused)


def _refill(connection: Connection, state: TableState, wallets: Sequence[Wallet], now: int) -> None:
    terms, entries = state.terms, Entries("fresh_stack", now)
    stack = STACK_IN_UNITS * house.unit_at(terms.min_bet, terms.max_bet)
    for wallet in wallets:
        if wallet.balance < terms.min_bet:
            entries.issue(wallet, stack - wallet.balance)
    entries.post(connection)


def _ranks(
    connection: Connection, state: TableState, table: str, bettors: Sequence[HouseBettor]
) -> dict[str, TournamentView]:
    """The rivals come from the leaderboard that everyone is sent, which has no hidden stake."""
    if (heat := state.heat) is None:
        return {}
    rows = [row for row in heats.view(connection, table, state).leaderboard().rows if row.playing]
    rivals = {row.player.id: Rival(row.chips, dict((row.stakes or {}).items())) for row in rows}
    return {
        one.id: TournamentView(
            heat.hand, heat.hands, heat.advance, tuple(rival for id, rival in rivals.items() if id != one.id)
        )
        for one in bettors
    }


def _choose(
    connection: Connection, state: TableState, bettor: HouseBettor, balance: int, ranks: TournamentView | None
) -> dict[str, int]:
    """A session lasts a shoe, and is played over again from the ledger."""
    shoe, terms = live_shoe(state), state.terms
    coups = tuple(read_cards(cards) for _, cards, _ in shoe.played)
    unseen = count_unseen(shoe.rules.decks, state.seen_cards)
    settled = house_bets.settled_in(connection, shoe.id, bettor.key)

    def view(last: Mapping[str, SettledBet]) -> View:
        limits = terms.min_bet, terms.max_bet, terms.max_side_bet
        return View(balance, *limits, shoe.rules, coups, unseen, last, ranks)

    *earlier, latest = [view({}), *(view(settled.get(round_id, {})) for round_id, _, _ in shoe.played)]
    return house.choose(house_players.number_of(bettor.id), earlier, latest)
