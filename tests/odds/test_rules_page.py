"""The figures in docs/rules.md are the ones that the code gives."""

import re
import subprocess
import sys

from baccarat.learn.chart import chart
from baccarat.learn.long_run import long_run
from baccarat.learn.pays import spot_sheets
from baccarat.odds.exact import exact_odds
from baccarat.rules.bets import SIDE_SPOTS, SPOTS, Rules
from tests.support.process import ROOT
from tests.support.server import environment

PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")

MISPRINT = """
from baccarat.rules import drawing
drawing._BANKER_DRAWS_AGAINST[5] = (0, 1, 2, 3, 8, 9)
from baccarat.odds.exact import exact_odds
print("Banker winning {banker:.2%} of rounds and Player {player:.2%}".format(**exact_odds().chances), end="")
"""


def row(*cells):
    return f"\n| {' | '.join(map(str, cells))} |\n"


def test_the_chart():
    for line in chart().banker:
        assert (
            row(line.total, *("D" if draws else "·" for draws in [line.player_stood, *line.against])) in PAGE
        )


def test_the_misprint():
    printed = subprocess.check_output([sys.executable, "-c", MISPRINT], env=environment(), text=True)
    assert f"has {printed}," in PAGE


def test_the_pays_and_edges():
    rows = re.findall(
        r"^\| `(\w+)`(?:, variant `(\w+)`|, with `tie_pays` (\d))? \|.*\|(.*)\| (.*) \|$", PAGE, re.M
    )
    assert {spot for spot, *_ in rows} == set(SPOTS)
    above = None
    for spot, variant, tie_pays, pays, edge in rows:
        rules = Rules(variant=variant or "classic", tie_pays=int(tie_pays or 8), side_bets=SIDE_SPOTS)
        sheet = next(sheet for sheet in spot_sheets(rules) if sheet.spot == spot)
        assert edge == f"{sheet.house_edge:.4%}"
        above = above if pays == " the same " else re.findall(r"[\d/]+", pays)
        wins = [f"{line.wins}/{line.to}".removesuffix("/1") for line in sheet.pays if line.wins]
        assert above[: len(wins)] == wins, spot


def test_the_counts():
    for decks in (8, 6):
        odds = exact_odds(Rules(decks=decks))
        counts = (f"{count:,} ({count / odds.total:.2%})" for count in odds.combinations.values())
        assert row(decks, *counts, f"{odds.total:,}") in PAGE


def test_the_simulation():
    run = long_run()
    assert f"--shoes {run.shoes} --seed {run.seed}\n" in PAGE
    assert f"{run.hands:,} hands, {run.hands / run.shoes:.2f} a shoe" in PAGE
    for line in run.rows:
        gaps = f"{100 * line.gap:+.3f}", f"{100 * line.allowed:.3f}"
        assert row(line.winner.title(), f"{line.simulated:.3%}", f"{line.exact:.3%}", *gaps) in PAGE
