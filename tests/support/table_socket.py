"""A blocking client of the table socket, for tests that read like a conversation."""

import contextlib
import json
import time
from dataclasses import dataclass

from websockets.sync.client import connect

from tests.support.process import PATIENCE_SECONDS


@dataclass(frozen=True)
class Guest:
    id: str
    name: str
    token: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}


class TableSocket:
    """`frames` is everything read so far, beginning with `snapshot`. `connection` is the bare socket."""

    def __init__(self, url, headers=None, **options):
        self._open = contextlib.ExitStack()
        defaults = {"proxy": None, "max_queue": None, "ping_interval": None, "close_timeout": 1}
        self.connection = self._open.enter_context(
            connect(url, additional_headers=headers, open_timeout=PATIENCE_SECONDS, **defaults | options)
        )
        self.frames = []
        self.snapshot = self.receive()
        assert self.snapshot["type"] == "snapshot", self.snapshot

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, timeout=PATIENCE_SECONDS):
        self.frames.append(json.loads(self.connection.recv(timeout)))
        return self.frames[-1]

    def until(self, *types, timeout=PATIENCE_SECONDS, **fields):
        """Read on to the next frame that has one of `types` and all of `fields`."""
        deadline = time.monotonic() + timeout
        with contextlib.suppress(TimeoutError):
            while (left := deadline - time.monotonic()) > 0:
                frame = self.receive(left)
                if frame["type"] in types and fields.items() <= frame.items():
                    return frame
        latest = [frame if frame["type"] == "error" else frame["type"] for frame in self.frames[-12:]]
        raise AssertionError(f"no {' or '.join(types)} {fields or ''} in {timeout} s, after {latest}")

    def seen(self, type):
        return [frame for frame in self.frames if frame["type"] == type]

    def bet(self, round, stakes, revision=1):
        """Send a bet, and return its answer."""
        self.send("bet", round=round, revision=revision, stakes=stakes)
        return self.until("bet_accepted", "bet_rejected", "error")

    def place(self, stakes):
        """Have `stakes` accepted in the next window that allows, and return the `bet_accepted`."""
        last = self.frames[-1]
        is_open = last["type"] == "betting_opened" or last.get("phase") == "betting"
        round = last["round"] if is_open else self.until("betting_opened")["round"]
        while (answer := self.bet(round, stakes)).get("code") == "betting_closed":
            round = self.until("betting_opened")["round"]
        assert answer["type"] == "bet_accepted", answer
        return answer

    def play(self, stakes):
        """Place `stakes` and ask for the deal, as the only player seated. Returns the round's `payout`."""
        round = self.place(stakes)["round"]
        self.send("deal", round=round)
        return self.until("payout", round=round)

    def close(self):
        self._open.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
