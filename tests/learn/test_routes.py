import subprocess
import sys

import pytest

from baccarat.learn.sheet import sheet
from baccarat.odds.exact import exact_odds
from baccarat.protocol.api import TableInfo
from baccarat.rules.bets import Rules
from baccarat.rules.cards import Card
from baccarat.rules.shoe import fresh_shoe
from tests.support.server import environment

# The slow result and cards hold the table still while its sheet is read.
TABLES = [
    {"id": "main", "decks": 6, "variant": "ez", "side_bets": ["dragon_7"], "result_seconds": 60},
    {"id": "slow", "card_seconds": 600},
]


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": TABLES}, paced=True)


def test_the_sheet_counts_out_the_burn_and_settled_rounds(server):
    before = server.get("/api/tables/main/sheet").json()
    assert before["unseen"] is None
    assert [spot["spot"] for spot in before["spots"]] == ["player", "banker", "tie", "dragon_7"]

    socket = server.connect(server.guest())
    socket.play({"player": 100})
    shown = [*socket.seen("shoe_shuffled")[0]["burn"], *socket.seen("card")]
    odds = exact_odds(Rules(decks=6, variant="ez"), [Card.from_code(card["card"]) for card in shown])
    unseen = server.get("/api/tables/main/sheet").json()["unseen"]
    assert (unseen["cards"], unseen["chances"]) == (312 - len(shown), odds.chances)
    assert unseen["house_edge"] == {spot["spot"]: odds.house_edge[spot["spot"]] for spot in before["spots"]}


def test_the_sheet_gives_away_nothing_of_the_round_in_play(server):
    socket = server.connect(server.guest(), "slow")
    server.end_window("betting", "slow")
    server.end_window("dealing", "slow")
    socket.until("card")
    burn = socket.seen("shoe_shuffled")[0]["burn"]
    assert server.get("/api/tables/slow/sheet").json()["unseen"]["cards"] == 416 - len(burn)


def test_a_shoe_too_short_for_a_round_has_no_odds(server):
    table = TableInfo.model_validate(server.get("/api/tables/slow").json())
    assert sheet(table, fresh_shoe(8)[6:]).unseen.cards == 6
    assert sheet(table, fresh_shoe(8)[5:]).unseen is None


def test_a_drill_names_the_seed_that_repeats_it(server):
    drill = server.get("/api/drill").json()
    assert server.get("/api/drill", params={"seed": drill["seed"]}).json() == drill
    assert server.get("/api/drill").json()["deals"] != drill["deals"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/tables/nowhere/sheet", 404),
        ("/api/drill?seed=%E7%89%8C", 422),
        ("/api/drill?seed=" + "a" * 65, 422),
    ],
)
def test_bad_requests(server, path, status):
    response = server.get(path)
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


def test_the_server_starts_without_numpy():
    script = "import sys, baccarat.cli.serve, baccarat.node.server; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], env=environment(), check=True)
