import json
import re

import pytest

from examples.bot import Shoe, digest
from tests.support.example_bot import ExampleBot, close_pledges_after
from tests.support.process import ROOT, wait_for
from tests.support.server import LONG_WINDOWS

BOT = ROOT / "examples" / "bot.py"


def test_it_plays_through_a_crash_and_audits_the_shoe(serve, tmp_path):
    server = serve({"tables": [{"id": "main", **LONG_WINDOWS}]}, paced=True)
    ada = server.guest("Ada")
    with ExampleBot(
        tmp_path / "bot", BOT, server.url, "--shoes", 1, env={"BACCARAT_TOKEN": ada.token}
    ) as bot:
        close_pledges_after(server, ada)
        wait_for(lambda: "bet in round" in bot.output, "the bot's bet")
        server.restart()
        wait_for(lambda: "bet in round" in bot.output.partition("reconnecting")[2], "its bet again")
        # The same account, so that one voice is everyone seated.
        own = server.connect(ada)
        shoe = own.snapshot["shoe"]
        assert own.snapshot["you"]["stakes"] == {"banker": 100}
        own.send("new_shoe", shoe=shoe)
        own.send("deal", round=own.snapshot["round"])
        assert bot.wait_for_exit() == 0, bot.output
    assert f"shoe {shoe} checked: 1 rounds, 1 bets, with my seed" in bot.output

    with ExampleBot(tmp_path / "lost", BOT, server.url, "--table", "nowhere") as guest:
        assert guest.wait_for_exit() == 1
    assert re.fullmatch(r"cannot play at .*404\n", guest.output)


def test_it_needs_only_websockets():
    assert not re.search(r"^(import|from) baccarat", BOT.read_text(), re.MULTILINE)


COMMITTED = {"type": "shoe_committed", "shoe": "s", "commitment": "c"}
CLOSED = {"type": "pledges_closed", "shoe": "s", "pledges_hash": "h"}


def test_a_seed_that_has_been_sent_is_never_pledged_again():
    shoe = Shoe()
    pledge = shoe.hear(COMMITTED)
    assert shoe.hear(COMMITTED) == pledge
    assert digest(shoe.hear(CLOSED)["seed"]) == pledge["pledge"]
    assert shoe.hear(COMMITTED) is None
    assert shoe.hear(COMMITTED | {"type": "snapshot", "phase": "pledging"}) is None
    assert Shoe().hear(COMMITTED) != pledge


def test_it_stops_when_the_house_changes_its_word():
    shoe = Shoe()
    shoe.hear(CLOSED)
    with pytest.raises(SystemExit, match="changed the pledges_hash"):
        shoe.hear(CLOSED | {"pledges_hash": "another"})


def test_it_holds_a_file_to_what_it_saw():
    audit = json.loads((ROOT / "tests" / "vectors" / "audit.json").read_bytes())
    round = next(round for round in audit["rounds"] if round["bets"])
    player = round["bets"][0]["player_id"]
    shoe = Shoe()
    shoe.hear(COMMITTED | {"commitment": audit["commitment"]})
    shoe.stakes[round["id"]] = {
        bet["spot"]: bet["stake"] for bet in round["bets"] if bet["player_id"] == player
    }
    assert list(shoe.problems(audit, player)) == []
    assert list(shoe.problems(audit | {"server_seed": "0"}, player)) == ["its commitment changed"]
    assert len(list(shoe.problems(audit | {"rounds": []}, player))) == 1
    assert list(shoe.problems(audit | {"rounds": [], "ended": "restored"}, player)) == []
