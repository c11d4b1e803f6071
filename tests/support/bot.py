"""Bots that pledge, seed and bet through any trouble, and write down all that they are told."""

import asyncio
import contextlib
import hashlib
import json
import random
import secrets
import threading
import time
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.process import PATIENCE_SECONDS, wait_for

RESEND_SECONDS = 1
SILENCE_SECONDS = 3


@dataclass
class Wager:
    """One `bet` message. `answer` is `accepted`, a rejection's code, or None while it is unknown."""

    round: str
    revision: int
    stakes: dict
    sends: int = 0
    answer: str | None = None
    answered_at_ms: float | None = None


def lock_of(blind_round):
    return blind_round["bets_hash"], blind_round["round_pledges_hash"]


class Bot:
    """One guest at one table, who moves to any of `urls` when a socket fails.

    `frames` is all that it was told and `wagers` all that it bet. It has one bet unanswered at a time,
    which it sends until there is an answer. While `betting` is false it makes no new ones. A
    `restless` bot asks for a new shoe in every round, and one that is not `seeding` only pledges.
    At a blind table it pledges whenever a bet is accepted, and `locks` has each round's first lock.
    """

    def __init__(self, guest, urls, table="main", seed=0):
        self.guest = guest
        self.urls = urls
        self.table = table
        self.betting = True
        self.seeding = True
        self.restless = False
        self.frames = []
        self.wagers = []
        self.seeds = {}
        self.round_seeds = {}
        self.locks = {}
        self._blind_round = None
        self.url = None
        self._random = random.Random(seed)
        self._first_url = urls[seed % len(urls)]
        self._shoe = None
        self._last_shoe = None
        self._window = None
        self._resend_at = 0
        self._bet_at = 0

    def seen(self, type, since=0):
        return [frame for frame in self.frames[since:] if frame["type"] == type]

    @property
    def pending(self):
        return self.wagers[-1] if self.wagers and self.wagers[-1].answer is None else None

    def pledge_for(self, shoe):
        return hashlib.sha256(self.seeds[shoe].encode()).hexdigest()

    def leave(self):
        """Ask for a new shoe, and bet no more once there is one."""
        self._last_shoe = self._shoe

    @property
    def done(self):
        return not self.betting and not self.pending

    async def play(self):
        """Play until cancelled. `url` is the server that it is connected to, if any."""
        url = self._first_url
        while True:
            with contextlib.suppress(OSError, EOFError, WebSocketException):
                await self._sit(url)
            self.url = None
            await asyncio.sleep(0.1)
            url = self._random.choice(self.urls)

    async def _sit(self, url):
        async with connect(
            f"{url.replace('http', 'ws', 1)}/ws/tables/{self.table}",
            additional_headers=self.guest.headers,
            proxy=None,
            open_timeout=SILENCE_SECONDS,
            ping_interval=1,
            ping_timeout=SILENCE_SECONDS,
            close_timeout=0.1,
        ) as socket:
            self.url = url
            self._resend_at = 0
            while True:
                try:
                    async with asyncio.timeout(0.03):
                        frame = json.loads(await socket.recv())
                except TimeoutError:
                    replies = []
                else:
                    self.frames.append(frame)
                    replies = self._hear(frame) + self._help_draw(frame)
                for message in replies + self._bet():
                    await socket.send(json.dumps(message))

    def _hear(self, frame):
        if "seq" in frame:
            self._shoe = frame.get("shoe") or self._shoe
        if self._last_shoe not in (None, self._shoe):
            self.betting = False
        match frame:
            case {"type": "shoe_committed"} | {"type": "snapshot", "phase": "pledging"}:
                self.seeds.setdefault(frame["shoe"], secrets.token_hex(32))
                return [{"type": "pledge", "shoe": frame["shoe"], "pledge": self.pledge_for(frame["shoe"])}]
            case {"type": "pledges_closed"} | {"type": "snapshot", "phase": "seeding"}:
                if self.seeding and (seed := self.seeds.get(frame["shoe"])):
                    return [{"type": "seed", "shoe": frame["shoe"], "seed": seed}]
            case {"type": "betting_opened"} | {"type": "snapshot", "phase": "betting"}:
                seconds = max(0, frame["closes_at"] - frame["now"]) / 1000
                self._window = (frame["round"], time.monotonic() + seconds, frame["max_bet"])
                self._bet_at = time.monotonic() + self._random.uniform(0, seconds / 3)
                if self.restless or frame["shoe"] == self._last_shoe:
                    return [{"type": "new_shoe", "shoe": frame["shoe"]}]
            case {"type": "bet_accepted" | "bet_rejected", "round": round, "revision": revision}:
                if (wager := self.pending) and (wager.round, wager.revision) == (round, revision):
                    wager.answered_at_ms = time.time() * 1000
                    wager.answer = frame.get("code", "accepted")
        return []

    def _help_draw(self, frame):
        round = frame.get("round")
        if frame.get("left"):
            self._blind_round = round
        if frame.get("bets_hash"):
            is_first = self.locks.setdefault(round, lock_of(frame)) == lock_of(frame)
            if is_first and self.seeding and (seed := self.round_seeds.get(round)):
                return [{"type": "round_seed", "round": round, "seed": seed}]
        elif frame["type"] == "bet_accepted" and round == self._blind_round and round not in self.locks:
            seed = self.round_seeds.setdefault(round, secrets.token_hex(32))
            return [
                {"type": "round_pledge", "round": round, "pledge": hashlib.sha256(seed.encode()).hexdigest()}
            ]
        return []

    def _bet(self):
        now = time.monotonic()
        if self.betting and self._window and not self.pending and now >= self._bet_at:
            self._new_wager(now)
        if not (wager := self.pending) or now < self._resend_at:
            return []
        wager.sends += 1
        self._resend_at = now + RESEND_SECONDS
        return [{"type": "bet", "round": wager.round, "revision": wager.revision, "stakes": wager.stakes}]

    def _new_wager(self, now):
        """It changes its mind all through the window, once more after it, and sometimes bets too much."""
        round, closes_at, max_bet = self._window
        spots = self._random.sample(["player", "banker", "tie"], self._random.choice([1, 1, 1, 2, 3]))
        stakes = {spot: 100 * self._random.randint(1, 9) for spot in spots}
        if self._random.random() < 0.1:
            stakes[spots[0]] = max_bet + 100
        self.wagers.append(Wager(round, 1 + sum(wager.round == round for wager in self.wagers), stakes))
        self._resend_at = 0
        self._bet_at = now + self._random.uniform(0.1, 0.4)
        if now >= closes_at:
            self._window = None


class Bots(list):
    """`count` bots at each of `tables`, who play in a thread of their own for the length of a `with`."""

    def __init__(self, servers, count=3, tables=("main",), seed=0):
        urls = [server.url for server in servers]
        seats = [table for table in tables for _ in range(count)]
        super().__init__(
            Bot(servers[0].guest(f"Bot {number}"), urls, table, seed * 1000 + number)
            for number, table in enumerate(seats)
        )
        self._done = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._play()), daemon=True)
        self._failure = None

    async def _play(self):
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(bot.play()) for bot in self]
                while not self._done.is_set():
                    await asyncio.sleep(0.05)
                for task in tasks:
                    task.cancel()
        except ExceptionGroup as failure:
            self._failure = failure

    def until(self, type, timeout=PATIENCE_SECONDS):
        """Wait until every bot has been sent another frame of this type."""
        marks = [(bot, len(bot.frames)) for bot in self]
        wait_for(lambda: all(bot.seen(type, mark) for bot, mark in marks), f"every bot's {type}", timeout)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()
        if self._failure:
            raise self._failure
