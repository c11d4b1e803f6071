"""The commands as a host runs them, beside a server that is dealing."""

import json

from baccarat.store.admin.books import find_problems
from baccarat.store.db.database import Database
from tests.support.bank import bank_config
from tests.support.bot import Bots
from tests.support.databases import contents
from tests.support.server import run_cli

QUICK = {"betting_seconds": 0.4, "card_seconds": 0, "result_seconds": 0}


def test_every_backup_of_a_busy_server_is_of_one_moment(serve, database_url, new_database, back_up, put_back):
    server = serve(bank_config(("main", "side"), **QUICK), database=database_url)
    with Bots([server], count=6, tables=("main", "side")) as bots:
        files = []
        for number in range(3):
            bots.until("bet_accepted")
            accepted = {(bot.guest.id, one["round"]) for bot in bots for one in bot.seen("bet_accepted")}
            files.append((back_up(database_url, f"{number}.backup"), accepted))
        bots.until("payout")
    server.stop()
    assert not any(bot.seen("stalled") for bot in bots)
    for file, accepted in files:
        url = new_database("sqlite")
        assert len(put_back(file, url)["ended"]) == 2
        with Database(url).reading() as connection:
            assert find_problems(connection) == []
        rows = contents(url)
        players, rounds = ({row["key"]: row["id"] for row in rows[name]} for name in ("players", "rounds"))
        assert accepted <= {(players[bet["player"]], rounds[bet["round"]]) for bet in rows["bets"]}


def test_a_host_backs_up_a_round_in_play_and_later_goes_back_to_it(serve, database_url, tmp_path):
    file, where = tmp_path / "evening.backup", ("--database", database_url)
    nothing = run_cli("backup", file, *where)
    assert (nothing.returncode, nothing.stdout, file.exists()) == (2, "", False)
    assert "there is no baccarat database" in nothing.stderr

    server = serve({"tables": [{"id": "main", "betting_seconds": 600}]}, database=database_url)
    ada = server.guest("Ada")
    seat = server.connect(ada)
    round = seat.place({"banker": 2500})["round"]
    opened = seat.seen("betting_opened")[-1]
    made = run_cli("backup", file, *where, "--json")
    assert (made.returncode, json.loads(made.stdout)["bytes"]) == (0, file.stat().st_size)
    seat.send("deal", round=round)
    seat.until("payout")
    latecomer = server.guest("Bo")

    refused = run_cli("restore", file, *where, "--force")
    assert (refused.returncode, "server is" in refused.stderr) == (2, True), refused.stderr
    assert server.get("/api/me", latecomer).status_code == 200
    server.kill()
    done = run_cli("restore", file, *where, "--force")
    assert (done.returncode, "stakes of 25 went back" in done.stdout) == (0, True), done

    server.start()
    assert server.get("/api/me", latecomer).status_code == 401
    assert server.get(f"/api/rounds/{round}").status_code == 404
    key = seat.snapshot["public_key"]
    audit = run_cli("audit", f"{server.url}/shoes/{opened['shoe']}", "--key", key, "--json")
    assert (audit.returncode, "restored" in audit.stdout) == (0, True), audit
    again = server.connect(ada)
    assert (again.snapshot["you"]["balance"], again.snapshot["you"]["stakes"]) == (100_000, {})
    assert again.snapshot["seq"] > opened["seq"]
    assert again.place({"player": 100})["balance"] == 99_900
