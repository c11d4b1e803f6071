import csv
import json
from dataclasses import asdict

import pytest

import baccarat
from baccarat import InputError
from tests.support.process import ROOT
from tests.support.server import run_cli

AUDIT = ROOT / "tests" / "vectors" / "audit.json"
FOLLOW = """
def follow(view):
    print("thinking")
    return {view.coups[-1].winner: 1000} if view.coups and view.balance >= 1000 else {}

def count(view):
    return {"tie": view.unseen["A"] * 100}

def pairs(view):
    return {"tie": 100} if view.coups and view.coups[-1].player_pair else {}
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(FOLLOW, encoding="utf-8-sig", newline="\r\n")
    return tmp_path / "mine.py"


def test_flags_are_chips_and_strategies_share_the_shoes(mine, tmp_path):
    flags = ("--seed", 3, "--sessions", 20, "--unit", 5, "--bankroll", 99.5, "--stop-win", 40, "--json")
    ran = run_cli("backtest", "martingale", f"{mine}:follow", *flags, "--csv", tmp_path / "rows.csv")
    assert ran.returncode == 0, ran.stderr
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert len(rows) == 40
    for found in json.loads(ran.stdout)["strategies"]:
        alone = baccarat.backtest(
            found["strategy"], seed=3, sessions=20, unit=500, bankroll=9950, stop_win=4000
        )
        assert found == json.loads(json.dumps(asdict(alone)))
        own = [row for row in rows if row["strategy"] == found["strategy"]]
        assert sum(round(float(row["net"]) * 100) for row in own) == alone.net
        assert sum(row["ending"] == "ruined" for row in own) == alone.ruined


def test_the_csv_never_replaces_the_strategys_own_file(tmp_path):
    source = "def mine(view):\n    return {}\n"
    (file := tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match="is read by this run"):
        baccarat.backtest(f"{file}:mine", sessions=1, csv=file)
    assert "is read by this run" in run_cli("backtest", f"{file}:mine", "--csv", file).stderr
    assert file.read_text() == source


def test_a_run_that_fails_leaves_the_csv_of_the_run_before(tmp_path):
    sheet = tmp_path / "rows.csv"
    baccarat.backtest("flat", sessions=3, csv=sheet)
    before = sheet.read_bytes()
    for strategy, sessions in [("flat", 0), (lambda view: {"tie": 1}, 1)]:
        with pytest.raises(InputError):
            baccarat.backtest(strategy, sessions=sessions, csv=sheet)
        assert sheet.read_bytes() == before
    baccarat.backtest("flat", sessions=1, csv=sheet)
    assert [row["session"] for row in csv.DictReader(sheet.read_text().splitlines())] == ["1"]


@pytest.mark.parametrize(("unit", "shown"), [(0, "0"), (150, "1.5"), (-(10**400), r"-1\.0+e\+398")])
def test_a_wrong_unit_is_named(unit, shown):
    with pytest.raises(InputError, match=f"one whole chip or more, not {shown} chips"):
        baccarat.backtest("flat", unit=unit)


def test_the_report_sets_the_loss_beside_the_edge():
    lines = run_cli("backtest", "flat", "--spot", "dragon_7", "--variant", "ez", "--sessions", 50).stdout
    assert ["Exact", "house", "edge", "7.611%"] in [line.split() for line in lines.splitlines()]
    assert all(words in lines for words in ("Ruined", "Ended ahead", "Deepest fall", "Loss for each chip"))


def test_a_fault_in_a_file_is_told_with_its_line(tmp_path):
    (tmp_path / "bad.py").write_text("def bet(view):\n    stake = 1000\n    return {'tie': stake // 0}\n")
    ran = run_cli("backtest", f"{tmp_path / 'bad.py'}:bet", "--json")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.startswith("baccarat: session 1, hand 1: the strategy raised ZeroDivisionError")
    assert ran.stderr.endswith("bad.py, line 3: return {'tie': stake // 0}\n")


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("def bet(view)\n", ":bet", r"SyntaxError.*\n.*line 1"),
        ("\nimport no_such_thing\n", ":bet", r"ModuleNotFoundError.*\n.*line 2"),
        ("def bet(view): pass\n", ":bets", "has no 'bets'. It defines: bet"),
        ("def bet(view): pass\n", "", "as in .*:my_strategy"),
        ("bet = 3\n", ":bet", "function or a class"),
        ("class Bet: pass\n", ":Bet", "needs a method __call__"),
        ("async def bet(view): pass\n", ":bet", "needs a plain def"),
        ("class Bet:\n  async def __call__(self, view): pass\n", ":Bet", "needs a plain def"),
        (
            "class Bet:\n  def __init__(self): 1 / 0\n  def __call__(self, v): pass",
            ":Bet",
            r"session 1.*\n.*line 2",
        ),
        ("import sys\ndef bet(view):\n  sys.exit(0)\n", ":bet", r"SystemExit.*\n.*line 3"),
    ],
)
def test_a_file_that_holds_no_strategy(tmp_path, source, name, cause):
    (tmp_path / "it.py").write_text(source)
    with pytest.raises(InputError, match=cause):
        baccarat.backtest(f"{tmp_path / 'it.py'}{name}")


def test_over_a_score_log(mine, tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("P P T B 庄\n", encoding="utf-8")
    found = json.loads(run_cli("backtest", "martingale", "--log", log, "--json").stdout)
    assert (found["sessions"], found["hands"], found["wagered"], found["net"]) == (1, 5, 12_000, 1750)
    assert baccarat.backtest(f"{mine}:follow", log=log).net == 1000 + 0 - 1000 + 950
    for strategy, keywords, cause in [
        (f"{mine}:count", {}, "no cards"),
        (f"{mine}:pairs", {}, "only each round's winner"),
        ("flat", {"spot": "lucky_6"}, "without the cards"),
        ("flat", {"variant": "ez"}, "without the cards"),
        ("flat", {"csv": log}, "another name"),
    ]:
        with pytest.raises(InputError, match=cause):
            baccarat.backtest(strategy, log=log, **keywords)


def test_over_audit_files(tmp_path):
    audit, views = json.loads(AUDIT.read_bytes()), []
    found = baccarat.backtest(lambda view: views.append(view) or {"player": 100}, audit=[AUDIT, AUDIT])
    winners = [round["winner"] for round in audit["rounds"]]
    assert (found.hands, found.net) == (162, 200 * (winners.count("player") - winners.count("banker")))
    assert [coup.winner for coup in views[80].coups] == winners[:80]
    assert (views[81].coups, len(views[81].last)) == ((), 1)
    assert sum(views[0].unseen.values()) == 416 - len(audit["burn"])

    (tmp_path / "changed.json").write_bytes(AUDIT.read_bytes().replace(b'"7S"', b'"7H"', 1))
    with pytest.raises(InputError, match=r"changed\.json: the file fails its audit"):
        baccarat.backtest("flat", audit=tmp_path / "changed.json")


def test_a_name_that_the_output_cannot_encode_is_escaped(mine):
    chinese = mine.rename(mine.with_name("策略.py"))
    ran = run_cli("backtest", f"{chinese}:pairs", "--sessions", 1, env={"PYTHONIOENCODING": "cp1252"})
    assert ran.returncode == 0, ran.stderr
    assert r"\u7b56\u7565.py:pairs" in ran.stdout
