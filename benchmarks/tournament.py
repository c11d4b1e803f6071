"""A large field plays heats of ten and a final. Is every bet settled, and does any message grow?"""

import asyncio
import json
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.clients import Socket, download, fetch, http, sign_up, until
from benchmarks.processes import BACCARAT, check_books, product, run, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes

_HANDS = 5
_ENTERING_AT_ONCE = 6
_SETUP = {"betting_ms": 600_000, "card_ms": 100, "result_ms": 1000, "shuffle_ms": 8000}
# The largest message is a leaderboard of 24 rows, whatever the field.
_MOST_BYTES = 8000


class Tally:
    def __init__(self) -> None:
        self.largest: defaultdict[str, int] = defaultdict(int)
        self.acknowledged_ms: list[float] = []
        self.accepted: set[tuple[str, str, int]] = set()
        self.refused = 0

    def read(self, message: bytes) -> Any:
        found = json.loads(message)
        self.largest[found["type"]] = max(self.largest[found["type"]], len(message))
        return found


class Seat(Socket):
    """A player's socket at their table. It bets on each hand, and then asks for the deal."""

    def __init__(self, token: str, tally: Tally) -> None:
        super().__init__(token)
        self._tally, self._chance = tally, random.Random(token)
        self._player, self._sent_at = "", 0.0

    def heard(self, message: bytes) -> None:
        found = self._tally.read(message)
        match found:
            case {"type": "snapshot", "you": {"player": {"id": player}}, "phase": phase}:
                self._player = player
                if phase == "betting" and not found["you"]["revision"]:
                    self._bet(found["round"])
            case {"type": "betting_opened", "round": round_id}:
                self._bet(round_id)
            case {"type": "bet_accepted", "round": round_id, "stakes": stakes}:
                self._tally.acknowledged_ms.append(1000 * (time.perf_counter() - self._sent_at))
                self._tally.accepted.add((round_id, self._player, sum(stakes.values())))
                self.send(json.dumps({"type": "deal", "round": round_id}).encode())
            # A play-off goes on without most of the table.
            case {"type": "bet_rejected", "code": code} if code != "not_entered":
                self._tally.refused += 1

    def _bet(self, round_id: str) -> None:
        stakes = {self._chance.choice(["player", "banker"]): 100 * self._chance.randint(1, 100)}
        self._sent_at = time.perf_counter()
        self.send(json.dumps({"type": "bet", "round": round_id, "revision": 1, "stakes": stakes}).encode())


class Entrant(Socket):
    """A player's socket at the tournament, which sends them to each of their tables."""

    def __init__(self, token: str, port: int, tally: Tally) -> None:
        super().__init__(token)
        self.seat, self.latest = Seat(token, tally), dict[str, Any]()
        self._port, self._tally = port, tally
        self._moving: asyncio.Task[None] | None = None

    def heard(self, message: bytes) -> None:
        before, self.latest = self.latest.get("go_to"), self._tally.read(message)
        if (table := self.latest["go_to"]) not in (None, before):
            self._moving = asyncio.create_task(self.seat.connect(self._port, f"/ws/tables/{table}"))


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    tally = Tally()
    async with product(folder, [{"id": "main"}]) as server:
        port = server.port
        link = json.loads(await run(*BACCARAT, "console", "--database", sqlite_in(folder), "--json"))["url"]
        host = _call(port, "POST", "/api/console/session", "", {"token": link.partition("#")[2]})["token"]
        stages = [{"hands": _HANDS, "seats": 10, "advance": 1}, {"hands": _HANDS}]
        setup = _SETUP | ({"card_ms": 0, "result_ms": 0, "shuffle_ms": 500} if sizes.hurry else {})
        order = {"name": "Benchmark", "stack": 100_000, "stages": stages, "setup": setup}
        path = f"/tournaments/{_call(port, 'POST', '/api/console/tournaments', host, order)['id']}"
        tokens = await sign_up(port, sizes.entrants)
        shares = [tokens[first::_ENTERING_AT_ONCE] for first in range(_ENTERING_AT_ONCE)]
        entering = await asyncio.gather(
            *(asyncio.to_thread(_enter, port, f"/api{path}/entry", share) for share in shares)
        )
        entrants = [Entrant(token, port, tally) for token in tokens]
        await asyncio.gather(*(entrant.connect(port, f"/ws{path}") for entrant in entrants))
        await until(lambda: all(entrant.latest for entrant in entrants), "the waiting room")
        began, used = time.perf_counter(), server.cpu_seconds
        await asyncio.to_thread(_call, port, "PATCH", f"/api/console{path}", host, {"status": "running"})
        starting = time.perf_counter() - began
        await until(lambda: all(entrant.seat.open for entrant in entrants), "everyone to be seated")
        seating = time.perf_counter() - began
        await until(lambda: entrants[0].latest["tournament"]["stage"] == 2, "the final")
        await until(lambda: entrants[0].latest["tournament"]["status"] == "finished", "the end")
        seconds, used = time.perf_counter() - began, server.cpu_seconds - used
        for entrant in entrants:
            entrant.seat.close()
            entrant.close()
        settled = await asyncio.to_thread(_settled_bets, port, f"/api{path}/tables?limit=200")
    await check_books(sqlite_in(folder))
    require(tally.accepted, "nobody bet")
    report.figure("An entry", "ms", [wait for waits in entering for wait in waits])
    report.figure("The start, to its answer", "ms", [1000 * starting])
    report.figure("The start, to the last player at their table", "ms", [1000 * seating])
    report.figure("Bet to acknowledgement", "ms", tally.acknowledged_ms)
    report.figure("From the start to the end", "s", [seconds])
    report.figure("Server's CPU in that time", "s", [used])
    for kind in ("tournament", "leaderboard", "snapshot", "crowd"):
        report.figure(f"The largest {kind} message", "bytes", [tally.largest[kind]])
    report.target("Accepted bets that are in no audit file", len(tally.accepted - settled), "at most", 0)
    report.target("Bets that missed their window", tally.refused, "at most", 0)
    report.target("The largest message, bytes", max(tally.largest.values()), "at most", _MOST_BYTES)


def _call(port: int, method: str, path: str, token: str, body: object) -> Any:
    with http(port) as connection:
        return json.loads(fetch(connection, path, token, body, method))


def _enter(port: int, path: str, tokens: Sequence[str]) -> list[float]:
    waits = []
    with http(port) as connection:
        for token in tokens:
            began = time.perf_counter()
            fetch(connection, path, token, {})
            waits.append(1000 * (time.perf_counter() - began))
    return waits


def _settled_bets(port: int, path: str) -> set[tuple[str, str, int]]:
    shoes = [shoe for table in json.loads(download(port, path))["items"] for shoe in table["shoes"]]
    return {
        (round_["id"], bet["player_id"], bet["stake"])
        for shoe in shoes
        for round_ in json.loads(download(port, f"/api/shoes/{shoe}/audit"))["rounds"]
        for bet in round_["bets"]
    }
