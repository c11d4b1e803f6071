"""Players who outlast a lost socket and follow a tournament. What they are told is checked at the end."""

import asyncio
import json
import random
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from benchmarks.clients import LastingSocket, download, fetch, http
from benchmarks.processes import BACCARAT, run

_ENTERING_AT_ONCE = 6
_RESEND_SECONDS = 1
# What a whole table is told is parsed only once.
_parsed = lru_cache(256)(from_json)

# A bet is its round's id, its player's id and its stake.
Bet = tuple[str, str, int]


class Tally:
    """What some players were told. Each bets within `think_seconds`, and with `hurry` asks for the deal.

    After `last_call` no new round is bet on, and `over` says that one has opened.
    """

    def __init__(self, think_seconds: float, *, hurry: bool) -> None:
        self.think_seconds, self.hurry = think_seconds, hurry
        self.largest: defaultdict[str, int] = defaultdict(int)
        self.acknowledged_ms: list[float] = []
        self.accepted: set[Bet] = set()
        self.rounds: set[str] = set()
        self.refused = 0
        self.last_call = self.over = False

    def read(self, message: bytes) -> Any:
        found = _parsed(message)
        self.largest[found["type"]] = max(self.largest[found["type"]], len(message))
        return found

    def plays(self, round_id: str) -> bool:
        if self.last_call and round_id not in self.rounds:
            self.over = True
            return False
        self.rounds.add(round_id)
        return True


class Seat(LastingSocket):
    """A player's socket at a table. It bets on each round, and sends a bet again until it is answered."""

    def __init__(self, token: str, tally: Tally) -> None:
        super().__init__(token)
        self._tally = tally
        self._player = self._round = ""
        self._unanswered, self._sent_at = b"", 0.0

    def heard(self, message: bytes) -> None:
        found = self._tally.read(message)
        match found["type"]:
            case "snapshot":
                you = found["you"]
                self._player = you["player"]["id"]
                if you["stakes"]:
                    self._stands(found["round"], you["stakes"])
                elif found["phase"] == "betting":
                    self._opened(found["round"])
            case "betting_opened":
                self._opened(found["round"])
            case "bet_accepted":
                self._stands(found["round"], found["stakes"])
            case "bet_rejected":
                self._unanswered = b""
                # A play-off goes on without most of the table.
                self._tally.refused += found["code"] != "not_entered"
            case "error" if found["for"] == "bet":
                asyncio.get_running_loop().call_later(_RESEND_SECONDS, self._send_bet)

    def _opened(self, round_id: str) -> None:
        if round_id == self._round:
            self._send_bet()
        elif self._tally.plays(round_id):
            self._round, self._unanswered = round_id, b""
            asyncio.get_running_loop().call_later(random.uniform(0, self._tally.think_seconds), self._bet)

    def _bet(self) -> None:
        stakes = {random.choice(["player", "banker"]): 100 * random.randint(1, 25)}
        self._unanswered = to_json({"type": "bet", "round": self._round, "revision": 1, "stakes": stakes})
        self._sent_at = time.perf_counter()
        self._send_bet()

    def _send_bet(self) -> None:
        if self._unanswered and self.open:
            self.send(self._unanswered)

    def _stands(self, round_id: str, stakes: Mapping[str, int]) -> None:
        self._tally.accepted.add((round_id, self._player, sum(stakes.values())))
        if self._unanswered:
            self._tally.acknowledged_ms.append(1000 * (time.perf_counter() - self._sent_at))
            self._unanswered = b""
        if self._tally.hurry:
            self.send(to_json({"type": "deal", "round": round_id}))


class Entrant(LastingSocket):
    """A player's socket at the tournament, which sends them to each of their tables."""

    def __init__(self, token: str, ports: Sequence[int], tally: Tally) -> None:
        super().__init__(token)
        self.seat, self.latest = Seat(token, tally), dict[str, Any]()
        self._ports, self._tally = ports, tally

    def heard(self, message: bytes) -> None:
        found = self._tally.read(message)
        if found["type"] == "tournament":
            before, self.latest = self.latest.get("go_to"), found
            if (table := found["go_to"]) not in (None, before):
                self.seat.stay(self._ports, f"/ws/tables/{table}")

    def leave(self) -> None:
        self.seat.leave()
        super().leave()


class Tournament:
    """Heats of ten, whose winners play a final. Each call goes to the first of `ports`."""

    def __init__(self, ports: Sequence[int]) -> None:
        self.path = self._host = ""
        self._ports = ports

    async def create(self, database: str, hands: tuple[int, int], setup: Mapping[str, int]) -> None:
        link = json.loads(await run(*BACCARAT, "console", "--database", database, "--json"))["url"]
        session = await self._call("POST", "/api/console/session", {"token": link.partition("#")[2]})
        self._host = session["token"]
        stages = [{"hands": hands[0], "seats": 10, "advance": 1}, {"hands": hands[1]}]
        order = {"name": "Benchmark", "stack": 100_000, "stages": stages, "setup": setup}
        self.path = f"/tournaments/{(await self._call('POST', '/api/console/tournaments', order))['id']}"

    async def enter(self, tokens: Sequence[str]) -> list[float]:
        """Returns the milliseconds that each entry took."""
        waits = []

        def some(share: Sequence[str]) -> None:
            with http(self._ports[0]) as connection:
                for token in share:
                    began = time.perf_counter()
                    fetch(connection, f"/api{self.path}/entry", token, {})
                    waits.append(1000 * (time.perf_counter() - began))

        shares = [tokens[first::_ENTERING_AT_ONCE] for first in range(_ENTERING_AT_ONCE)]
        await asyncio.gather(*(asyncio.to_thread(some, share) for share in shares))
        return waits

    async def start(self) -> None:
        await self._call("PATCH", f"/api/console{self.path}", {"status": "running"})

    def audited_bets(self) -> set[Bet]:
        port = self._ports[0]
        tables = json.loads(download(port, f"/api{self.path}/tables?limit=200"))["items"]
        return {
            bet
            for table in tables
            for shoe in table["shoes"]
            for round_ in json.loads(download(port, f"/api/shoes/{shoe}/audit"))["rounds"]
            for bet in bets_in(round_)
        }

    async def _call(self, method: str, path: str, body: object) -> Any:
        with http(self._ports[0]) as connection:
            return json.loads(await asyncio.to_thread(fetch, connection, path, self._host, body, method))


def bets_in(round_: Mapping[str, Any]) -> set[Bet]:
    return {(round_["id"], bet["player_id"], bet["stake"]) for bet in round_["bets"]}
