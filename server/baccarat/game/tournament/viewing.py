"""What a viewer may see of a tournament's table.

`HeatView` drops every hidden stake as it is made, and the crowd, the leaderboard and the outcomes are all
built from what is left. Chips are those of the last settled hand, so they say nothing of a stake either.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from baccarat.game.state import TableState
from baccarat.game.stored_cards import read_cards
from baccarat.game.tournament.places import Place, after_hand, cut, goes_on, ranked
from baccarat.game.tournament.turns import heat_of
from baccarat.protocol.leaderboard import MAX_ROWS_LISTED, CurrentTurn, Leaderboard, LeaderboardRow, OwnRow
from baccarat.protocol.parts import Person, Stakes
from baccarat.protocol.socket import MAX_PLAYERS_LISTED, Crowd, Seat, SpotCrowd
from baccarat.protocol.tournaments import MAX_LEADERS_LISTED, Outcome, OutcomeName, Outcomes, OutcomeStanding
from baccarat.rules.bets import Spot, Variant, settle

# Each result is a plain coup: no pair, no natural, and too close for a bonus.
_COUPS: dict[OutcomeName, str] = {
    "player": "3C 2D 4H 4S",
    "banker": "2C 3D 4H 4S",
    "tie": "3C 2D 4H 5S",
    "banker_6": "2C 2D 3H 4S KC",
    "dragon_7": "2C AD 4H 2S 4C",
}
_SPECIAL: dict[Variant, tuple[OutcomeName, ...]] = {"no_commission": ("banker_6",), "ez": ("dragon_7",)}


class Bettor(NamedTuple):
    """A player at the table as the database has them. `secrets_spent` leaves out the hand in play."""

    place: Place
    person: Person
    stakes: Stakes
    secret: bool
    secrets_spent: int
    here: bool
    asked_deal: bool


class HeatView:
    """`state` decides what is hidden. It may be older than `bettors`, which only hides more."""

    def __init__(self, state: TableState, bettors: Sequence[Bettor]) -> None:
        self._state = state
        self._heat = heat_of(state)
        self._own = {one.place.player: (one.stakes, one.secret) for one in bettors}
        self._rows: dict[int, LeaderboardRow] = {}
        self._places = [one.place for one in bettors]
        self._cut = cut(self._places, self._heat.advance)
        self._present = {
            one.place.player: one.asked_deal for one in bettors if one.here and one.place.playing
        }
        by_player = {one.place.player: one for one in bettors}
        for rank, place in ranked(self._places):
            self._rows[place.player] = self._public_row(rank, by_player[place.player])
        self._leader = next((row.chips for row in self._rows.values()), 0)
        self._chaser = next(
            (row.chips for row in self._rows.values() if row.playing and not row.goes_on), None
        )

    def _public_row(self, rank: int, bettor: Bettor) -> LeaderboardRow:
        heat, place = self._heat, bettor.place
        closed = self._state.phase != "betting"
        turn_ended = closed or place.player in heat.order[: heat.turn]
        secret = bettor.secret and turn_ended
        shown = closed or (turn_ended and not secret)
        return LeaderboardRow(
            rank=rank,
            player=bettor.person,
            chips=place.chips,
            out=place.out,
            goes_on=goes_on(place, self._cut),
            seat=place.seat + 1,
            playing=place.playing,
            stakes=bettor.stakes if shown else None if place.playing else {},
            secret=secret,
            secret_bets_left=heat.secret_bets - bettor.secrets_spent - secret,
        )

    def leaderboard(self) -> Leaderboard:
        """Return what every viewer sees alike."""
        state, heat = self._state, self._heat
        in_turn = heat.on_turn if state.phase == "betting" and heat.waiting_since is not None else None
        return Leaderboard(
            **heat.model_dump(include=set(Leaderboard.model_fields) - {"order", "turn"}),
            round=state.round.id if state.round else None,
            players=len(self._rows),
            players_in=sum(not place.out for place in self._places),
            cut=self._cut if heat.advance else None,
            rows=list(self._rows.values())[:MAX_ROWS_LISTED],
            order=[self._rows[player].player.id for player in heat.order] if state.round else [],
            turn=None
            if in_turn is None
            else CurrentTurn(player=self._rows[in_turn].player, closes_at=state.due_at),
        )

    def own_row(self, player: int | None) -> OwnRow | None:
        if player is None or (row := self._rows.get(player)) is None:
            return None
        stakes, secret = self._own[player]
        rival = self._chaser if row.goes_on else self._cut
        return OwnRow(
            **dict(row) | {"stakes": stakes, "secret": secret},
            behind_leader=max(self._leader - row.chips, 0),
            margin=row.chips - rival if rival is not None and row.playing else None,
        )

    def crowd(self, connected: int) -> Crowd:
        """`connected` counts everyone at the table. Those who cannot bet there are watching."""
        rows = [
            (row, row.stakes or {}) for key, row in self._rows.items() if row.stakes or key in self._present
        ]
        staked: Counter[Spot] = Counter()
        backers: Counter[Spot] = Counter()
        for _, stakes in rows:
            staked.update(stakes)
            backers.update(stakes.keys())
        listed = sorted(rows, key=lambda one: (-sum(one[1].values()), one[0].seat))[:MAX_PLAYERS_LISTED]
        return Crowd(
            round=self._state.round.id if self._state.round else None,
            seated=len(self._present),
            watching=max(connected - len(self._present), 0),
            players=[Seat(**dict(row.player), stakes=stakes) for row, stakes in listed],
            spots={spot: SpotCrowd(stake=stake, players=backers[spot]) for spot, stake in staked.items()},
            asked_deal=sum(self._present.values()),
        )

    def outcomes(self, viewer: int | None) -> Outcomes:
        """Say what each result would do, from the public stakes and the viewer's own."""
        state = self._state
        if state.round is None or state.shoe is None or state.between_rounds:
            return Outcomes(round=None, items=[])
        known = {
            player: self._own[player][0] if player == viewer else row.stakes
            for player, row in self._rows.items()
        }
        results: Iterable[OutcomeName] = (
            "player",
            "banker",
            "tie",
            *_SPECIAL.get(state.shoe.rules.variant, ()),
        )
        return Outcomes(round=state.round.id, items=[self._outcome(one, known, viewer) for one in results])

    def _outcome(
        self, result: OutcomeName, known: Mapping[int, Stakes | None], viewer: int | None
    ) -> Outcome:
        assert self._state.shoe is not None
        coup, rules, min_bet = read_cards(_COUPS[result]), self._state.shoe.rules, self._state.terms.min_bet

        def change(stakes: Stakes | None) -> int:
            if not stakes:
                return 0 if stakes is None else -min_bet
            return sum(settle(spot, stake, coup, rules).returned - stake for spot, stake in stakes.items())

        chips = {place.player: place.chips + change(known[place.player]) for place in self._places}
        places, _ = after_hand(self._places, chips, self._heat, min_bet)
        line = cut(places, self._heat.advance)

        def standing(rank: int, place: Place) -> OutcomeStanding:
            return OutcomeStanding(
                rank=rank,
                player=self._rows[place.player].player,
                chips=place.chips,
                out=place.out,
                goes_on=goes_on(place, line),
                hidden=known[place.player] is None,
            )

        listed = ranked(places)
        return Outcome(
            result=result,
            leaders=[standing(*one) for one in listed[:MAX_LEADERS_LISTED]],
            you=next((standing(rank, place) for rank, place in listed if place.player == viewer), None),
        )
