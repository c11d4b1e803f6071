"""The bare protocol, with `websockets` alone: pledge a seed, back Banker with the minimum, and reconnect.

    python examples/bot.py http://127.0.0.1:8000 --table main --shoes 1

It plays as a new guest, or as you if BACCARAT_TOKEN holds a bot token from your account page.
It holds each audit file to what it saw. `baccarat audit` checks the shuffle and the pays as well.
"""

import argparse
import json
import os
import secrets
import sys
import time
from collections.abc import Iterator
from hashlib import sha256
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Shoe:
    """What the bot saw of one shoe, to hold the audit file to."""

    def __init__(self) -> None:
        self.seed = secrets.token_hex(32)
        self.pledged = self.seed_sent = False
        self.first_seen: dict[str, str] = {}
        self.stakes: dict[str, dict[str, int]] = {}

    def hear(self, frame: Json) -> Json | None:
        """The message that answers a snapshot or a table event, if any."""
        for name in ("commitment", "pledges_hash"):
            if frame.get(name) and self.first_seen.setdefault(name, frame[name]) != frame[name]:
                sys.exit(f"FAILED: the house changed the {name} of shoe {frame['shoe']}")
        match frame:
            case {"type": "shoe_committed", "rules": {"shoe": "blind" | "real"}}:
                return None
            # A seed that has been sent is never pledged again: the house could choose, knowing it.
            case {"type": "shoe_committed"} | {"phase": "pledging"} if not self.seed_sent:
                self.pledged = True
                return {"type": "pledge", "shoe": frame["shoe"], "pledge": digest(self.seed)}
            case {"type": "pledges_closed"} | {"phase": "seeding"} if self.pledged:
                self.seed_sent = True
                return {"type": "seed", "shoe": frame["shoe"], "seed": self.seed}
            # A bet is the whole stake for its round, so sending it again after a reconnect is harmless.
            case {"type": "betting_opened"} | {"phase": "betting"}:
                stakes = {"banker": frame["min_bet"]}
                return {"type": "bet", "round": frame["round"], "revision": 1, "stakes": stakes}
        return None

    def problems(self, audit: Json, player: str) -> Iterator[str]:
        """A file can agree with itself, and still not be what happened."""
        # Only a sealed shoe has pledges, and real cards have no commitment either.
        commitment = digest(audit.get("server_seed", ""))
        seen = {
            "commitment": commitment,
            "pledges_hash": digest(":".join([commitment, *audit.get("pledges", [])])),
        }
        yield from (f"its {name} changed" for name in self.first_seen if self.first_seen[name] != seen[name])
        settled = {
            round["id"]: {bet["spot"]: bet["stake"] for bet in round["bets"] if bet["player_id"] == player}
            for round in audit["rounds"]
        }
        for round, stakes in self.stakes.items():
            voided = audit["ended"] == "restored" or any(it["id"] == round for it in audit.get("voided", []))
            if settled.get(round) != stakes and (round in settled or not voided):
                yield f"my bet in round {round} is missing or changed"


class Bot:
    def __init__(self, url: str, table: str, key: str | None = None, token: str | None = None) -> None:
        self.url, self.table = url.rstrip("/"), table
        self.query = f"?{urlencode({'key': key})}" if key else ""
        self.headers = {"Content-Type": "application/json"}
        token = token or json.loads(self.fetch("/api/guests", b'{"name": "Example bot"}'))["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        self.player = json.loads(self.fetch("/api/me"))["id"]
        self.shoes: dict[str, Shoe] = {}
        self.live: str | None = None
        self.audited = 0

    def fetch(self, path: str, body: bytes | None = None) -> bytes:
        with urlopen(Request(self.url + path, body, self.headers), timeout=30) as response:
            return bytes(response.read())

    def play(self, shoes: float) -> None:
        address = f"{self.url.replace('http', 'ws', 1)}/ws/tables/{self.table}{self.query}"
        while self.audited < shoes:
            try:
                with connect(address, additional_headers=self.headers) as socket:
                    while self.audited < shoes:
                        if answer := self.hear(json.loads(socket.recv())):
                            socket.send(json.dumps(answer))
                        for ended in [shoe for shoe in self.shoes if shoe != self.live]:
                            self.audit(ended)
            except (OSError, EOFError, WebSocketException) as error:
                if isinstance(error, InvalidStatus) and error.response.status_code in (401, 403, 404):
                    raise
                print(f"reconnecting: {error}")
                time.sleep(0.5 + secrets.randbelow(1000) / 1000)

    def hear(self, frame: Json) -> Json | None:
        match frame["type"]:
            case "snapshot" | "shoe_committed" | "pledges_closed" | "betting_opened":
                self.live = frame["shoe"]
                return self.shoes.setdefault(self.live, Shoe()).hear(frame) if self.live else None
            case "shoe_revealed":
                self.live = None
            case "bet_accepted" if self.live:
                self.shoes[self.live].stakes[frame["round"]] = frame["stakes"]
                print(f"bet in round {frame['round']}")
            case "payout":
                print(f"balance {frame['balance'] / 100:.2f}")
            case "bet_rejected" if frame["code"] == "insufficient_funds":
                return {"type": "fresh_stack"}
            case "error" if frame["code"] == "unavailable":
                # The outcome is not known. The next snapshot prompts the same message again.
                raise ConnectionError(frame["message"])
            case "error" | "bet_rejected":
                print(frame["message"])
        return None

    def audit(self, id: str) -> None:
        shoe = self.shoes[id]
        try:
            file = self.fetch(f"/api/shoes/{id}/audit{self.query}")
        except HTTPError as error:
            if error.code in (404, 409):
                sys.exit(f"FAILED: shoe {id} is over, and the house has not revealed it")
            raise
        audit = json.loads(file)
        if problems := list(shoe.problems(audit, self.player)):
            sys.exit(f"FAILED: shoe {id}: {'; '.join(problems)}")
        seeded = "with" if shoe.seed in audit.get("player_seeds", []) else "without"
        print(f"shoe {id} checked: {len(audit['rounds'])} rounds, {len(shoe.stakes)} bets, {seeded} my seed")
        del self.shoes[id]
        self.audited += 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument("--table", default="main")
    parser.add_argument("--key", help="a private table's key")
    parser.add_argument("--shoes", type=int, default=float("inf"), help="stop after this many have ended")
    options = parser.parse_args()
    try:
        Bot(options.url, options.table, options.key, os.environ.get("BACCARAT_TOKEN")).play(options.shoes)
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"cannot play at {options.url}: {error}")
    except KeyboardInterrupt:
        pass
