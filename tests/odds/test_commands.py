import json
import os
import pty
import subprocess

import pytest

from baccarat.odds.exact import exact_odds
from baccarat.odds.simulation import simulate
from baccarat.rules.bets import SPOTS, Rules
from baccarat.rules.cards import Card
from tests.support.server import BACCARAT, environment, run_cli


def answer(*arguments):
    done = run_cli(*arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_odds_of_a_fresh_shoe():
    odds = answer("odds")
    assert odds["total"] == 4998398275503360
    assert odds["combinations"]["banker"] == 2292252566437888
    assert tuple(odds["house_edge"]) == SPOTS
    assert odds["house_edge"]["banker"] == pytest.approx(0.010579, abs=1e-6)


def test_odds_take_rules_and_cards_as_people_write_them():
    flags = ["--decks", 6, "--variant", "ez", "--tie-pays", 9, "--without", "10♠, kh", "--without", "5"]
    expected = exact_odds(Rules(6, variant="ez", tie_pays=9), [Card("T", "S"), Card("K", "H"), Card("5")])
    odds = answer("odds", *flags)
    assert (odds["combinations"], odds["house_edge"]) == (expected.combinations, expected.house_edge)


def test_odds_for_people_show_every_variant():
    lines = [" ".join(line.split()) for line in run_cli("odds").stdout.splitlines()]
    assert {
        "Banker 2,292,252,566,437,888 45.8597%",
        "banker, classic 1.0579%",
        "banker, no_commission 1.4581%",
        "banker, ez 1.0183%",
        "tie, 9 to 1 4.8440%",
        "panda_8 10.1876%",
    } <= set(lines)


def test_simulate_as_json():
    run = simulate(300, 6, 7)
    printed = answer("simulate", "--shoes", 300, "--decks", 6, "--seed", 7)
    assert printed == {"shoes": 300, "hands": run.hands, "wins": run.wins, "seed": 7}


def test_simulate_at_a_terminal_has_a_progress_bar_and_the_table():
    screen, terminal = pty.openpty()
    command = [*BACCARAT, "simulate", "--shoes", "300", "--seed", "7"]
    env = environment({"TERM": "xterm"})
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True)
    assert b"Dealing" in os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    run = simulate(300, seed=7)
    tie = next(line for line in done.stdout.splitlines() if line.startswith("Tie")).split()
    assert tie[1:4] == [f"{run.wins['tie']:,}", f"{run.wins['tie'] / run.hands:.4%}", "9.5156%"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "--without", "K X5"], "'X5' is not a card"),
        (["odds", "--decks", 1, "--without", "Kh Kh"], "the shoe has 1"),
        (["odds", "--tie-pays", 7], "8 or 9"),
        (["odds", "--variant", "macau"], "macau"),
        (["simulate", "--shoes", 0], "number of shoes"),
    ],
)
def test_wrong_usage_names_its_cause(arguments, cause):
    done = run_cli(*arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
