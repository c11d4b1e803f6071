"""Store this version's data, with a round in play, for the tests of every later version to open.

    python -m scripts.store_release 1.0.0

Run it from the top of the checkout when a release changes the schema, the dealer's state or the config.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.process import ROOT
from tests.support.server import Server, run_cli

CONFIG = """\
starting_balance = 2000

[limits]
guests_per_minute = 100
messages_per_second = 30
sockets_per_address = 900
pledges_per_shoe = 200

[[tables]]
id = "main"
name = "Stored table 百家乐"
decks = 6
cut_card = 20
variant = "classic"
commission_percent = 4.25
tie_pays = 9
side_bets = ["player_pair", "lucky_6"]
min_bet = 2
max_bet = 400
max_side_bet = 50
betting_seconds = 600
card_seconds = 0.01
result_seconds = 0.01
shuffle_seconds = 0.5
squeeze_seconds = 0
idle_seconds = 600
"""
STAKES = {"banker": 2500, "player_pair": 200}


def play(server: Server) -> dict[str, object]:
    """One revealed shoe, and a second with a round settled and another open."""
    ada = server.guest("Ada")
    seat = server.connect(ada)
    seat.send("chat", text="Good evening")
    for last_of_its_shoe in (False, True, False):
        round = seat.place(STAKES)["round"]
        if last_of_its_shoe:
            seat.send("new_shoe", shoe=seat.seen("betting_opened")[-1]["shoe"])
        seat.send("deal", round=round)
        seat.until("payout")
    seat.place(STAKES)
    audit = server.get(f"/api/shoes/{seat.seen('shoe_revealed')[0]['shoe']}/audit").json()
    history = server.get("/api/me/rounds", ada).json()["items"]
    snapshot = server.connect(ada).snapshot
    return {"token": ada.token, "snapshot": snapshot, "history": history, "audit": audit}


def main(version: str) -> None:
    folder = ROOT / "tests" / "ops" / "releases" / version
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, CONFIG) as server:
        facts = play(server)
        run_cli("backup", folder / "table.backup", "--database", server.database).check_returncode()
        server.kill()
        database = Path(scratch) / "table.db"
        with closing(sqlite3.connect(database)) as driver:
            driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (folder / "table.db.gz").write_bytes(gzip.compress(database.read_bytes()))
    (folder / "config.toml").write_text(CONFIG, encoding="utf-8")
    (folder / "told.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
