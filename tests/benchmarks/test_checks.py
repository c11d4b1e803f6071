"""The load notices a house that loses a bet, and a report says which targets are missed."""

import asyncio
import json

import pytest

from benchmarks.party import Party
from benchmarks.report import Broken, Report

SAT = {"type": "snapshot", "you": {"balance": 1000, "stakes": {}}}
TAKEN = {"type": "bet_accepted", "stakes": {"banker": 200}, "balance": 800}
PAID = {"type": "payout", "bets": [{"spot": "banker", "stake": 200, "returned": 390}], "balance": 1190}


def tell_a_player(*messages):
    async def tell():
        party = Party("main", ["token"], hurry=True)
        for message in messages:
            party.players[0].heard(json.dumps(message).encode())
        party.leave()
        await party.until(lambda: True, "nothing")
        return party.played.paid

    return asyncio.run(tell())


def test_an_honest_round_passes():
    assert tell_a_player(SAT, TAKEN, PAID) == 1


@pytest.mark.parametrize(
    ("last", "complaint"),
    [
        (PAID | {"balance": 1189}, "expected a balance of 1190, not 1189"),
        (PAID | {"bets": []}, "was paid on {}"),
        (SAT, "came back to {}"),
        ({"type": "error", "code": "unavailable"}, "unavailable"),
    ],
)
def test_a_lost_bet_or_chip_breaks_the_run(last, complaint):
    with pytest.raises(Broken, match=complaint):
        tell_a_player(SAT, TAKEN, last)


def test_a_report_gives_the_spread_and_names_a_missed_target(capsys):
    report = Report()
    assert report.figure("Wait", "ms", range(200, -1, -1))[2:] == (100, 0, 198, 200, 201)
    report.target("Gain", 9.9, "at least", 10)
    report.target("Hold", 50, "at most", 50)
    report.show("title")
    assert [target.met for target in report.targets] == [False, True]
    assert capsys.readouterr().out.count("MISSED") == 1
