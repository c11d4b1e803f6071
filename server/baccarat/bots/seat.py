"""A bot at one table. It hears the socket's messages, and says which are due from it. It does no I/O.

What is due follows from what has been answered, so sending again after a reconnection needs no queue.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from baccarat.bots.player import Player
from baccarat.bots.witness import Json, RoundRecord, Secret, ShoeWitness
from baccarat.errors import InputError
from baccarat.strategy.view import Rival, TournamentView, View, count_unseen

_PHASES_OF_A_ROUND = ("betting", "drawing", "dealing")


@dataclass(slots=True)
class _Bet:
    """The strategy's answer for one round."""

    shoe: ShoeWitness
    round: RoundRecord
    stakes: dict[str, int]
    is_answered: bool = False
    is_paid: bool = False

    @property
    def awaits_payout(self) -> bool:
        return not self.is_paid and self.round.stakes != {}

    @property
    def awaits_draw(self) -> bool:
        return self.round.secret.pledge_accepted and not self.round.is_drawn


class Seat:
    """The caller answers `missed_round` and `needs_history` before it sends what is `due`.

    It also audits the shoes in `ended`.
    """

    def __init__(self, player: Player) -> None:
        self.player = player
        self.shoe: ShoeWitness | None = None
        self.ended: list[ShoeWitness] = []
        self.missed_round: str | None = None
        self.needs_history = False
        self.is_out = False
        self._table: Json = {}
        self._phase = "waiting"
        self._round: RoundRecord | None = None
        self._cards: list[Json] = []
        self._board: Json | None = None
        self._bet: _Bet | None = None
        self._stakes: dict[str, int] = {}
        self._revision = self._balance_version = 0
        self._sent: list[Json] = []

    @property
    def is_done(self) -> bool:
        owed = self._bet and (self._bet.awaits_payout or self._bet.awaits_draw)
        return (self.player.is_done or self.is_out) and not owed

    @property
    def owes_a_seed(self) -> bool:
        """Slow work must wait while this holds, since a late seed costs everyone their proof."""
        secret = self._round.secret if self._round else self.shoe.secret if self.shoe else None
        is_ahead = self._phase in ("pledging", "seeding", "betting", "drawing")
        return bool(is_ahead and secret and secret.pledge_sent and not (secret.refused or secret.seed_sent))

    def hear(self, frame: Json) -> None:
        shoe, round_, bet = self.shoe, self._round, self._bet
        is_live = round_ is not None and frame.get("round") == round_.id
        if "balance_version" in frame and frame["balance_version"] >= self._balance_version:
            self.player.balance, self._balance_version = frame["balance"], frame["balance_version"]
        match frame["type"]:
            case "snapshot":
                self._hear_snapshot(frame)
            case "shoe_committed":
                self._enter_shoe(frame)
                self._phase, self._round = "pledging", None
            case "pledges_closed" | "shoe_shuffled" | "shoe_revealed" if shoe and frame["shoe"] == shoe.id:
                shoe.hear_shoe(frame)
                self._phase = "seeding" if frame["type"] == "pledges_closed" else "waiting"
                if shoe.is_revealed:
                    self._enter_shoe({"shoe": None})
            case "betting_opened" if shoe:
                if not is_live:
                    self._stakes, self._revision = {}, 0
                self._table |= {name: frame[name] for name in ("min_bet", "max_bet", "max_side_bet")}
                self._enter_round(shoe, frame, "betting")
            case "turn":
                self._board = None
            case "leaderboard":
                self._board = frame
                self.is_out = frame["finished"] or not frame["you"] or frame["you"]["out"]
            case "betting_closed" if shoe and round_ and is_live:
                shoe.hear_close(round_, frame)
                self._phase = "drawing" if shoe.rules.shoe == "blind" else "dealing"
                self._sent.clear()
            case "card" if shoe and round_ and is_live:
                self._phase = "dealing"
                self._cards[frame["index"] : frame["index"] + 1] = [frame]
                shoe.hear_cards(round_, self._cards)
            case "round_settled" if shoe and round_ and is_live:
                self._phase = "result"
                shoe.hear_settled(round_, self._cards, frame["winner"])
            case "round_voided" if is_live:
                self._phase, self._bet = "waiting", None
            case "payout" if bet and frame["round"] == bet.round.id:
                self._count(bet, frame["bets"])
            case "draw" if bet and frame["round"] == bet.round.id:
                self._check_draw(bet, frame)
            case "bet_accepted" if is_live and frame["revision"] >= self._revision:
                self._hear_stakes(frame)
                if bet and bet.round is round_:
                    bet.is_answered |= self._stakes == bet.stakes
                    bet.round.stakes = self._stakes if bet.is_answered else None
            case "bet_rejected" if bet and frame["round"] == bet.round.id:
                self._hear_rejection(bet, frame)
            case "pledge_accepted" | "round_pledge_accepted" if secret := self._secret(frame["type"], frame):
                secret.pledge_accepted = True
            case "seed_accepted" | "round_seed_accepted" if secret := self._secret(frame["type"], frame):
                secret.seed_accepted = True
            case "error" if is_passing(frame):
                self._sent.clear()
            case "error" if frame["for"] in ("pledge", "round_pledge"):
                if secret := self._secret(frame["for"], frame):
                    secret.refused = not secret.pledge_accepted
                self.player.tell(f"My pledge was not taken: {frame['message']}")

    def hear_history(self, records: list[Json]) -> None:
        """Take the table's latest rounds, for those of this shoe that the bot did not see."""
        self.needs_history = False
        for record in records:
            if self.shoe and record["shoe"] == self.shoe.id:
                self.shoe.hear_record(record)

    def hear_missed_round(self, detail: Json | None) -> None:
        """Take the round of the last bet, or None if it was voided or lost in a restore."""
        bet, self._bet, self.missed_round = self._bet, None, None
        if bet and detail:
            bet.shoe.hear_record(detail)
            self._count(bet, [it for it in detail["bets"] if it["player_id"] == self.player.id])
            if bet.awaits_draw:
                self._check_draw(bet, detail)

    def due(self) -> list[Json]:
        """Return the messages to send now. The strategy is asked here, once for each round."""
        unsent = [message for message in self._wanted() if message not in self._sent]
        self._sent += unsent
        return unsent

    def _wanted(self) -> Iterator[Json]:
        shoe, round_ = self.shoe, self._round
        if shoe is None:
            return
        if self._phase == "pledging" and shoe.rules.shoe == "sealed" and not self.is_done:
            yield from ({"type": "pledge", "shoe": shoe.id, "pledge": it} for it in shoe.secret.pledge())
        elif self._phase == "seeding":
            yield from ({"type": "seed", "shoe": shoe.id, "seed": it} for it in shoe.secret.reveal())
        elif self._phase == "drawing" and round_:
            yield from (
                {"type": "round_seed", "round": round_.id, "seed": it} for it in round_.secret.reveal()
            )
        elif self._phase == "betting" and round_ and not round_.coup and self._may_bet(round_):
            yield from self._betting(shoe, round_)

    def _betting(self, shoe: ShoeWitness, round_: RoundRecord) -> Iterator[Json]:
        if not (self._bet and self._bet.round is round_):
            if self._balance() < self._table["min_bet"]:
                self.player.leave("The balance cannot meet the table's minimum.")
            if self.player.is_done:
                return
            shoe.check_left(round_)
            stakes = self.player.ask(lambda: self._view(shoe))
            if self.player.has_left:
                return
            self._bet = _Bet(shoe, round_, stakes, is_answered=stakes == self._stakes)
            round_.stakes = stakes if self._bet.is_answered else None
        if not self._bet.is_answered:
            yield {
                "type": "bet",
                "round": round_.id,
                "revision": self._revision + 1,
                "stakes": self._bet.stakes,
            }
        elif shoe.rules.shoe == "blind" and self._stakes and (pledge := next(round_.secret.pledge(), None)):
            yield {"type": "round_pledge", "round": round_.id, "pledge": pledge}
        else:
            # A bot that did not ask for the deal would keep everyone else waiting for the clock.
            yield {"type": "deal", "round": round_.id}

    def _may_bet(self, round_: RoundRecord) -> bool:
        if not self._table.get("tournament"):
            return True
        board = self._board
        if not board or self.is_out or board["round"] != round_.id or not board["you"]["playing"]:
            return False
        return board["betting"] != "turns" or bool(
            board["turn"] and board["turn"]["player"]["id"] == self.player.id
        )

    def _balance(self) -> int:
        """Return the chips that a bet can use, which include the stakes that it would replace."""
        chips: int = (
            self._board["you"]["chips"] if self._board else self.player.balance + sum(self._stakes.values())
        )
        return chips

    def _view(self, shoe: ShoeWitness) -> View:
        coups, table, tournament = shoe.coups, self._table, None
        if board := self._board:
            others = (
                row for row in board["rows"] if not row["out"] and row["player"]["id"] != self.player.id
            )
            rivals = tuple(Rival(row["chips"], dict(row["stakes"] or {})) for row in others)
            tournament = TournamentView(board["hand"], board["hands"], board["advance"], rivals)
        unseen = count_unseen(
            shoe.rules.decks, [*shoe.burn, *(card for coup in coups for card in coup.cards)]
        )
        limits = table["min_bet"], table["max_bet"], table["max_side_bet"]
        return View(self._balance(), *limits, shoe.rules, coups, unseen, dict(self.player.last), tournament)

    def _hear_snapshot(self, frame: Json) -> None:
        you, bet = frame["you"], self._bet
        if frame.get("scoreboard"):
            raise InputError("this table is only a scoreboard, and takes no bets")
        if not you and not frame.get("tournament"):
            who = "the table" if frame["barred"] == "locked" else "it"
            raise InputError(
                f"this account may only watch here: {who} is {frame['barred'] or 'not signed in'}"
            )
        self._table, self._phase, self._round, self._board = frame, frame["phase"], None, None
        self._sent.clear()
        if you:
            self.player.balance, self._balance_version = you["balance"], you["balance_version"]
            self._hear_stakes(you)
        if shoe := self._enter_shoe(frame):
            known = {id for id, round_ in shoe.rounds.items() if round_.coup}
            self.needs_history = any(result["round"] not in known for result in frame["results"])
            if frame["round"] and frame["phase"] in _PHASES_OF_A_ROUND:
                shoe.hear_cards(self._enter_round(shoe, frame, frame["phase"]), frame["cards"])
                self._cards = list(frame["cards"])
        if bet and bet.round is self._round:
            if not bet.is_answered and (self._stakes == bet.stakes or self._phase != "betting"):
                bet.is_answered, bet.round.stakes = True, self._stakes
        else:
            self._leave_round()
        if frame["status"] == "closed" and not frame.get("tournament"):
            self.player.leave("The table has closed.")

    def _enter_shoe(self, frame: Json) -> ShoeWitness | None:
        if self.shoe and self.shoe.id != frame["shoe"]:
            self.ended.append(self.shoe)
            self.shoe = self._round = None
        if frame["shoe"]:
            self.shoe = self.shoe or ShoeWitness(frame["shoe"], frame["rules"], self._table["public_key"])
            self.shoe.hear_shoe(frame)
        return self.shoe

    def _enter_round(self, shoe: ShoeWitness, frame: Json, phase: str) -> RoundRecord:
        self._round = round_ = shoe.hear_round(frame["round"], frame["number"], frame)
        if phase != "betting":
            shoe.hear_close(round_, frame)
        self._phase = "dealing" if phase == "betting" and not shoe.is_open(round_, frame["seq"]) else phase
        self._cards, self._board = [], None
        self._sent.clear()
        if self._bet and self._bet.round is not round_:
            self._leave_round()
        return round_

    def _leave_round(self) -> None:
        if self._bet and (self._bet.awaits_payout or self._bet.awaits_draw):
            self.missed_round = self._bet.round.id

    def _hear_stakes(self, told: Json) -> None:
        self._stakes, self._revision = told["stakes"], told["revision"]

    def _hear_rejection(self, bet: _Bet, frame: Json) -> None:
        if frame["code"] == "stale" and frame["you"]:
            self._hear_stakes(frame["you"])
        elif frame["code"] not in ("betting_closed", "not_your_turn", "not_entered", "insufficient_funds"):
            raise InputError(f"the table refused the bet {bet.stakes}: {frame['message']}")
        elif not bet.is_answered:
            self.player.tell(f"No bet in round {bet.round.number}: {frame['message']}")
            bet.is_answered = True
            # An earlier copy of the bet may stand, and once its round is past only history can tell.
            if bet.round is self._round:
                bet.round.stakes = frame["you"]["stakes"] if frame["you"] else self._stakes

    def _secret(self, kind: str, frame: Json) -> Secret | None:
        """Return the secret that a message of this kind is about."""
        if not kind.startswith("round_"):
            return self.shoe.secret if self.shoe and frame.get("shoe", self.shoe.id) == self.shoe.id else None
        round_ = self.shoe.rounds.get(frame["round"]) if self.shoe else None
        return round_.secret if round_ else None

    def _count(self, bet: _Bet, paid: list[Json]) -> None:
        if (bets := bet.shoe.check_payout(bet.round, paid)) and not bet.is_paid:
            self.player.count(bets)
        bet.is_paid = True

    def _check_draw(self, bet: _Bet, draw: Json) -> None:
        if doubt := bet.shoe.check_draw(bet.round, draw):
            self.player.tell(f"Round {bet.round.number} is not proved: {doubt}.")


def is_passing(frame: Json) -> bool:
    """Return whether a message is an error after which the same thing should be sent again."""
    return frame["type"] == "error" and frame["code"] in ("unavailable", "rate_limited")
