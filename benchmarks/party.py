"""The players at one table. They pledge, ping and bet as the page does, and check what they are paid."""

import asyncio
import hashlib
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from benchmarks.clients import Socket, keep_pinging, until
from benchmarks.report import require

# A party's bets are spread over this share of the window.
SPREAD = 2 / 3

Message = dict[str, Any]


def some_stakes(chance: random.Random) -> dict[str, int]:
    """Player or Banker for 1 to 25 chips, and one time in five a little on Tie: 300 different bets."""
    stakes = {chance.choice(("player", "banker")): 100 * chance.randint(1, 25)}
    return stakes | ({"tie": 100 * chance.randint(1, 5)} if chance.random() < 0.2 else {})


@dataclass
class Sighting:
    """One event of the table: how many players have had it, and when the last of them did."""

    event: Message
    players: int = 0
    last_at_ms: float = 0


@dataclass
class Played:
    """One round. `missed` counts the bets that came too late."""

    acknowledged_ms: list[float] = field(default_factory=list)
    missed: int = 0
    paid: int = 0
    pledges_answered: int = 0
    draws: int = 0


class Player(Socket):
    def __init__(self, party: "Party", token: str) -> None:
        super().__init__(token)
        self.party = party
        self.seated = False
        self.pledges_rounds = False
        self.balance = 0
        self.stakes: dict[str, int] = {}
        self._sent_at = 0.0
        self._seed = ""

    def say(self, **message: object) -> None:
        self.send(to_json(message))

    def bet(self, round_id: str) -> None:
        self._sent_at = time.perf_counter()
        self.say(type="bet", round=round_id, revision=1, stakes=some_stakes(self.party.chance))

    def heard(self, message: bytes) -> None:
        party = self.party
        said = party.read(message)
        match said["type"]:
            case "bet_accepted":
                party.played.acknowledged_ms.append(1000 * (time.perf_counter() - self._sent_at))
                self.stakes = said["stakes"]
                self._move(said["balance"], -sum(self.stakes.values()))
                if self.pledges_rounds:
                    self.say(type="round_pledge", round=said["round"], pledge=self._new_pledge())
            case "bet_rejected" if said["code"] == "betting_closed":
                party.played.missed += 1
            case "payout":
                paid_on = {bet["spot"]: bet["stake"] for bet in said["bets"]}
                self._expect(paid_on == self.stakes, f"bet {self.stakes}, and was paid on {paid_on}")
                self._move(said["balance"], sum(bet["returned"] for bet in said["bets"]))
                self.stakes = {}
                party.played.paid += 1
            case "round_settled" | "shoe_revealed" if party.on_ending:
                party.on_ending(self, said)
            case "snapshot":
                self._sit(said)
            case "shoe_committed" if "shoe" not in said["rules"]:
                self.say(type="pledge", shoe=said["shoe"], pledge=self._new_pledge())
            case "round_pledge_accepted":
                party.played.pledges_answered += 1
            case "betting_closed" if self._seed and "bets_hash" in said:
                self.say(type="round_seed", round=said["round"], seed=self._seed)
            case "draw":
                self._expect(self._seed in said["player_seeds"], "was left out of a draw")
                self._seed = ""
                party.played.draws += 1
            case "pledges_closed" if self._seed:
                self.say(type="seed", shoe=said["shoe"], seed=self._seed)
            case "error" if said["code"] in ("pledges_full", "wrong_phase", "no_such_pledge"):
                self._seed = ""
                party.played.pledges_answered += said["for"] == "round_pledge"
            case "error" | "bet_rejected":
                self._expect(False, f"was told {said}")

    def _new_pledge(self) -> str:
        self._seed = self.party.chance.randbytes(32).hex()
        return hashlib.sha256(self._seed.encode()).hexdigest()

    def _sit(self, snapshot: Message) -> None:
        you = snapshot["you"]
        require(you, "a player was taken for a watcher")
        self._expect(you["stakes"] == self.stakes, f"bet {self.stakes}, and came back to {you['stakes']}")
        self._expect(self.balance in (0, you["balance"]), f"left {self.balance}, and found {you['balance']}")
        self.balance, self.seated = you["balance"], True
        self.party.note_window(snapshot)

    def _move(self, balance: int, by: int) -> None:
        self._expect(
            balance == self.balance + by, f"expected a balance of {self.balance + by}, not {balance}"
        )
        self.balance = balance

    def _expect(self, holds: bool, otherwise: str) -> None:
        if not holds:
            self.party.faults.append(f"a player {otherwise}")


class Party:
    """With `hurry`, everyone asks for the deal as soon as the bets are in.

    `on_ending` is called as each player hears that a round or a shoe has ended.
    """

    def __init__(self, table: str, tokens: Sequence[str], *, hurry: bool) -> None:
        self.table = table
        self.players = [Player(self, token) for token in tokens]
        self.chance = random.Random(table)
        self.played = Played()
        self.sightings: dict[int, Sighting] = {}
        self.largest: Counter[str] = Counter()
        self.faults: list[str] = []
        self.window: Message = {}
        self.on_ending: Callable[[Player, Message], None] | None = None
        self._hurry = hurry
        self._shared: dict[bytes, Message] = {}
        self._last_played = ""
        self._pinging = asyncio.create_task(keep_pinging(self.players))

    async def connect(self, port: int) -> None:
        """All at once, but for those who are here already."""
        away = [player for player in self.players if not player.open]
        for player in away:
            player.seated = False
        await asyncio.gather(*(player.connect(port, f"/ws/tables/{self.table}") for player in away))
        await self.until(lambda: all(player.seated for player in away), "every snapshot")

    async def next_window(self) -> Message:
        """Wait for a round that the party has not played. Its first must also have time left."""

        def playable() -> bool:
            if not self.window or self.window["round"] == self._last_played:
                return False
            left_ms = self.window["closes_at"] - 1000 * time.time()
            return bool(self._last_played or left_ms > 0.9 * self.window["betting_ms"])

        await self.until(playable, "a betting window")
        return self.window

    async def bet(self, *, at_once: bool = False) -> None:
        """Everyone bets in the next window, at a moment of their own or all at once."""
        window = await self.next_window()
        self._last_played, self.played = window["round"], Played()
        self._shared.clear()
        loop = asyncio.get_running_loop()
        spread = 0 if at_once or self._hurry else SPREAD * window["betting_ms"] / 1000
        for player in self.players:
            loop.call_later(self.chance.uniform(0, spread), player.bet, window["round"])
        played = self.played
        await self.until(lambda: len(played.acknowledged_ms) + played.missed == len(self.players), "answers")

    async def collect(self) -> Played:
        """Wait for every payout of the round."""
        if self._hurry:
            self.ask(type="deal", round=self._last_played)
        await self.until(lambda: self.played.paid == len(self.played.acknowledged_ms), "every payout")
        return self.played

    async def play(self, *, at_once: bool = False) -> Played:
        await self.bet(at_once=at_once)
        return await self.collect()

    def ask(self, **message: object) -> None:
        for player in self.players:
            player.say(**message)

    def leave(self) -> None:
        self._pinging.cancel()
        for player in self.players:
            player.close()

    async def until(self, condition: Callable[[], object], what: str) -> None:
        await until(lambda: self.faults or condition(), f"{what} at {self.table}")
        require(not self.faults, "; ".join(self.faults[:3]))

    def read(self, message: bytes) -> Message:
        """What everyone is told is parsed only once."""
        said: Message | None = self._shared.get(message)
        if said is None:
            said = dict(from_json(message))
            kind = said["type"]
            self.largest[kind] = max(self.largest[kind], len(message))
            if kind == "snapshot" or not (kind == "crowd" or "seq" in said):
                return said
            self._shared[message] = said
            if kind != "crowd":
                self.sightings.setdefault(said["seq"], Sighting(said))
                self.note_window(said)
        if sighting := self.sightings.get(said.get("seq", 0)):
            sighting.players += 1
            sighting.last_at_ms = 1000 * time.time()
        return said

    def note_window(self, said: Message) -> None:
        if said["type"] == "betting_opened" or said.get("phase") == "betting":
            self.window = said
