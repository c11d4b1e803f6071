"""A bot's part in a fair shoe: its pledges and seeds, and its checks on what the house says.

The witness keeps the first value that it sees of everything that may never change. It does no I/O.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from baccarat.errors import CheckFailed
from baccarat.fairness.draw import cards_left, draw_coup
from baccarat.fairness.fields import HASH
from baccarat.fairness.shuffle import digest, hash_pledges, mix_seeds
from baccarat.rules.bets import SettledBet, settle
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup, deal_coup
from baccarat.strategy.view import read_coup, read_rules

Json = dict[str, Any]


@dataclass(slots=True)
class Secret:
    """One seed, and how far it has got. A seed that was sent is never pledged again."""

    seed: str = field(default_factory=lambda: secrets.token_hex(32))
    pledge_sent: bool = False
    pledge_accepted: bool = False
    refused: bool = False
    seed_sent: bool = False
    seed_accepted: bool = False

    def pledge(self) -> Iterator[str]:
        if not (self.pledge_accepted or self.refused or self.seed_sent):
            self.pledge_sent = True
            yield digest(self.seed)

    def reveal(self) -> Iterator[str]:
        if self.pledge_sent and not (self.refused or self.seed_accepted):
            self.seed_sent = True
            yield self.seed


@dataclass(slots=True)
class RoundRecord:
    """`stakes` are those that the house last accepted, or None while that is not known."""

    id: str
    number: int
    secret: Secret = field(default_factory=Secret)
    locked_at_seq: int | None = None
    coup: Coup | None = None
    stakes: Mapping[str, int] | None = None
    is_drawn: bool = False


class ShoeWitness:
    """What one bot saw of one shoe. Every method raises `CheckFailed` if the house is caught out."""

    def __init__(self, id: str, rules: Json, public_key: str) -> None:
        self.id, self.rules, self.public_key = id, read_rules(rules), public_key
        self.secret = Secret()
        self.burn: list[Card] = []
        self.rounds: dict[str, RoundRecord] = {}
        self.is_revealed = False
        self._first: dict[str, object] = {"rules": rules}

    @property
    def coups(self) -> tuple[Coup, ...]:
        return tuple(it.coup for it in sorted(self.rounds.values(), key=lambda it: it.number) if it.coup)

    @property
    def has_my_seed(self) -> bool:
        return any(
            it.seed_accepted for it in (self.secret, *(round_.secret for round_ in self.rounds.values()))
        )

    def hear_shoe(self, frame: Json) -> None:
        """Take a snapshot, or an event about the shoe as a whole."""
        for name in ("rules", "commitment", "pledges_hash", "mix"):
            self._hold(name, frame.get(name))
        if frame.get("burn"):
            seal = frame.get("shoe_seal") or frame["seal"]
            self._hold("first seal", seal)
            for burned in frame["burn"]:
                seal = self._open_seal(seal, burned, "a burned card")
            self._hold("seal of round 1", seal)
            self.burn = [Card.from_code(burned["card"]) for burned in frame["burn"]]
        if frame["type"] == "shoe_revealed":
            self.is_revealed = True
            if frame["server_seed"]:
                self._hold("commitment", digest(frame["server_seed"]))

    def hear_round(self, id: str, number: int, frame: Json) -> RoundRecord:
        """Take anything that tells a round's seal or hashes: a message, history or the audit file."""
        # A voided round of real cards leaves its number to the next.
        if self.rules.shoe != "real":
            self._hold(f"id of round {number}", id)
            self._hold(f"number of round {id}", number)
        for name in ("seal", "left", "bets_hash", "round_pledges_hash"):
            self._hold(f"{name} of round {number}", frame.get(name))
        if self.rules.shoe == "blind" and f"seal of round {number}" not in self._first:
            self._fail(f"round {number} has no seal")
        return self.rounds.setdefault(id, RoundRecord(id, number))

    def hear_close(self, round_: RoundRecord, frame: Json) -> None:
        """Take word that a round's bets are over. A blind round's seed may be sent only after this."""
        self.hear_round(round_.id, round_.number, frame)
        if self.rules.shoe != "blind":
            return
        if not all(HASH.fits(frame.get(name)) for name in ("bets_hash", "round_pledges_hash")):
            self._fail(f"round {round_.number} was locked without both its hashes")
        if round_.locked_at_seq is None:
            round_.locked_at_seq = frame["seq"]

    def is_open(self, round_: RoundRecord, seq: int) -> bool:
        """Judge word that betting is open. Word from before a blind round's lock is only late."""
        if round_.locked_at_seq is not None and seq >= round_.locked_at_seq:
            self._fail(f"round {round_.number} opened again after its lock")
        return round_.locked_at_seq is None

    def check_left(self, round_: RoundRecord) -> None:
        """Hold a blind round's `left` against the rounds before it, all of which must be known."""
        if self.rules.shoe == "blind":
            settled = {it.number for it in self.rounds.values() if it.coup}
            if skipped := next((number for number in range(1, round_.number) if number not in settled), None):
                self._fail(f"round {round_.number} opened, and round {skipped} has no result")
            shown = (card for coup in self.coups[: round_.number - 1] for card in coup.cards)
            self._hold(f"left of round {round_.number}", cards_left(self.rules.decks, shown))

    def hear_cards(self, round_: RoundRecord, dealt: Sequence[Json]) -> None:
        """Check the `card` events of a round so far. A person may correct real cards."""
        if self.rules.shoe == "real":
            return
        if dealt and self.rules.shoe == "blind" and round_.locked_at_seq is None:
            self._fail(f"a card of round {round_.number} was dealt before its lock")
        seal = self._first.get(f"seal of round {round_.number}")
        for card in dealt:
            what = f"card {card['index'] + 1} of round {round_.number}"
            self._hold(what, card["card"])
            if self.rules.shoe == "sealed":
                seal = self._open_seal(seal, card, what)

    def hear_settled(self, round_: RoundRecord, dealt: Sequence[Json], winner: str) -> None:
        self._hear_coup(round_, [Card.from_code(card["card"]) for card in dealt], winner)
        self._hold(f"seal of round {round_.number + 1}", dealt[-1]["next"])

    def hear_record(self, record: Json) -> RoundRecord:
        """Take a settled round from history or from the audit file."""
        round_ = self.hear_round(record["id"], record["number"], record)
        self._hear_coup(round_, read_coup(record).cards, record["winner"])
        return round_

    def check_payout(self, round_: RoundRecord, paid: Sequence[Json]) -> list[SettledBet]:
        bets = [SettledBet(it["spot"], it["stake"], it["returned"], it["commission"]) for it in paid]
        stakes: dict[str, int] = {bet.spot: bet.stake for bet in bets}
        if round_.stakes is not None and stakes != round_.stakes:
            self._fail(f"round {round_.number} accepted the stakes {round_.stakes}, and settled {stakes}")
        round_.stakes = stakes
        for bet in bets:
            if round_.coup and bet != (due := settle(bet.spot, bet.stake, round_.coup, self.rules)):
                self._fail(f"round {round_.number} returned {bet.returned} on {bet.spot}, not {due.returned}")
        return bets

    def check_draw(self, round_: RoundRecord, draw: Json) -> str | None:
        """Check what drew a blind round's cards. Return why they are not proved, if they are not."""
        number, seeds, missing = round_.number, draw["player_seeds"], draw["missing"]
        seal = digest(draw["round_seed"])
        self._hold(f"seal of round {number}", seal)
        # A colon inside a value could make two different lists join to the same text.
        pledges = [*map(digest, seeds), *missing] if all(map(HASH.fits, [*seeds, *missing])) else None
        if pledges is None or len(set(pledges)) < len(pledges):
            self._fail(f"the seeds and pledges of round {number} are not all different hashes")
        self._hold(f"round_pledges_hash of round {number}", hash_pledges(seal, pledges))
        if draw_coup(draw["round_seed"], seeds, str(self._first[f"left of round {number}"])) != round_.coup:
            self._fail(f"the cards of round {number} do not follow from its seeds")
        self._check_counted(round_.secret, seeds, f"round {number}")
        round_.is_drawn = True
        if round_.secret.seed not in seeds:
            return "my seed is not among those that drew it"
        return f"the house could have picked among 2^{len(missing)} deals" if missing else None

    def check_file(self, audit: Json, player_id: str) -> list[int]:
        """Hold an audit file that has been verified to what was seen, since it could be of another game.

        Return the numbers of the rounds that a restore voided after their seed had been sent.
        """
        self._hold("rules", audit["rules"])
        self._hold("commitment", audit.get("commitment"))
        if self.rules.shoe == "sealed":
            self._hold("pledges_hash", hash_pledges(audit["commitment"], audit["pledges"]))
        # A restore from a backup may lose the latest seeds and rounds.
        is_whole = audit["ended"] != "restored"
        if self.rules.shoe == "sealed" and is_whole:
            self._hold("mix", mix_seeds(audit["player_seeds"]))
            self._check_counted(self.secret, audit["player_seeds"], "the shuffle")
        for record in audit["rounds"]:
            round_ = self.hear_record(record)
            self.check_payout(round_, [bet for bet in record["bets"] if bet["player_id"] == player_id])
            self._check_counted(round_.secret, record.get("player_seeds", ()), f"round {round_.number}")
        listed = {it["id"] for it in (*audit["rounds"], *audit.get("voided", ()))}
        for round_ in self.rounds.values():
            if is_whole and round_.id not in listed and (round_.coup or round_.stakes):
                self._fail(f"its audit file leaves out round {round_.number}")
        return [it.number for it in self.rounds.values() if it.secret.seed_sent and it.id not in listed]

    def _hear_coup(self, round_: RoundRecord, cards: Sequence[Card], winner: str) -> None:
        coup = deal_coup(cards)
        if coup is None or len(coup.cards) != len(cards) or coup.winner != winner:
            self._fail(f"round {round_.number} was not drawn and decided by the rules")
        self._hold(f"cards of round {round_.number}", " ".join(map(str, cards)))
        round_.coup = coup

    def _check_counted(self, secret: Secret, seeds: Sequence[str], where: str) -> None:
        if secret.seed_accepted and secret.seed not in seeds:
            self._fail(f"my seed was accepted, and then left out of {where}")

    def _open_seal(self, seal: object, dealt: Json, what: str) -> str:
        if digest(f"{dealt['card']}:{dealt['next']}") != seal:
            self._fail(f"{what} does not fit its seal")
        return str(dealt["next"])

    def _hold(self, name: str, value: object) -> None:
        if value is not None and self._first.setdefault(name, value) != value:
            self._fail(f"the {name} changed from {self._first[name]} to {value}")

    def _fail(self, cause: str) -> NoReturn:
        raise CheckFailed(f"shoe {self.id}: {cause}")
