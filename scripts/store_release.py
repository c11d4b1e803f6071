"""Store this version's public surface, and its data with rounds in play, for every later version's tests.

    PYTHONPATH=server .venv/bin/python -m scripts.store_release

Run it from the top of the checkout. It takes the version from `pyproject.toml`, and replaces that version's
folder, so raise the version before anything is stored after a release.
"""

import gzip
import json
import shutil
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from typing import Any

import tomlkit
from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.table import button, spot
from tests.ops import games, surface
from tests.support.pages import PHONE, choose_language, sit_down
from tests.support.postgres import Postgres
from tests.support.process import PATIENCE_SECONDS, ROOT
from tests.support.server import Server, run_cli
from tools import client_build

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

""" + tomlkit.dumps({"tables": games.TABLES})
BROWSER_TABLES = [
    {"id": "main", "betting_seconds": 600, "card_seconds": 1, "shuffle_seconds": 10},
    {"id": "second", "shoe": "blind", "betting_seconds": 600, "seed_seconds": 600},
]
STAKES = {"banker": 2500, "player_pair": 200}


def play(server: Server) -> dict[str, Any]:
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


def store_sqlite(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, CONFIG) as server:
        facts = play(server) | {"games": games.play(server)}
        for kind, shoe in facts["games"]["revealed"].items():
            (folder / f"audit-{kind}.json").write_bytes(server.get(f"/api/shoes/{shoe}/audit").content)
        run_cli("backup", folder / "table.backup", "--database", server.database).check_returncode()
        server.kill()
        database = Path(scratch) / "table.db"
        with closing(sqlite3.connect(database)) as driver:
            driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (folder / "table.db.gz").write_bytes(gzip.compress(database.read_bytes()))
    (folder / "config.toml").write_text(CONFIG, encoding="utf-8")
    write_json(folder / "told.json", facts)


def store_postgres_and_browser(folder: Path) -> None:
    """A browser has seeded a blind round and a sealed shoe. The server dies in that shoe's second round."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Postgres() as postgres,
        Server(
            scratch, {"tables": BROWSER_TABLES + games.TABLES}, database=postgres.create_database()
        ) as server,
        sync_playwright() as playwright,
    ):
        write_json(folder / "postgres-games.json", games.play(server))
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(locale="en-US", **PHONE)
        page.goto(f"{server.url}/tables/second")
        page.locator(".witness-mark").click()
        page.get_by_label("Lucky phrase").fill("八八八")
        page.keyboard.press("Escape")
        sit_down(page, "Ann")
        bet_and_deal(page)
        expect(spot(page, "banker")).to_be_enabled()
        page.goto(f"{server.url}/tables/main")
        for _ in range(2):
            bet_and_deal(page)
        expect(page.locator(".hand-banker [data-card]")).to_have_count(1)
        server.kill()
        (folder / "postgres.sql.gz").write_bytes(gzip.compress(postgres.dump(server.database).encode()))
        page.get_by_role("button", name="Menu").click()
        choose_language(page, "简体中文")
        stored = page.context.storage_state()
    write_json(folder / "browser.json", stored)


def bet_and_deal(page: Page) -> None:
    spot(page, "banker").click()
    expect(spot(page, "banker")).to_have_attribute("data-bet", "accepted")
    button(page, "Deal").click()
    expect(spot(page, "banker")).to_be_disabled()


def store_surface(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server:
        facts = sorted(surface.describe(server).items())
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts)
    (folder / "surface.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    shutil.copy(ROOT / "examples" / "bot.py", folder)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    client_build.build(client_build.system_node() or client_build.wheel_node(sys.executable))
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with tempfile.TemporaryDirectory() as draft:
        for store in (store_sqlite, store_postgres_and_browser, store_surface):
            store(Path(draft))
        shutil.copytree(draft, ROOT / "tests" / "ops" / "releases" / version, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
