import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import baccarat
from baccarat import Coup, InputError, Rules
from tests.support.server import environment

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "python.md"
COUP = baccarat.deal("4 K 4 K").rounds[0]
NOT_DRAWN = Coup(tuple(baccarat.read_cards("2 2")), tuple(baccarat.read_cards("3 3")))


def test_the_manuals_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 20) == (0, True)


def test_every_public_name_exists_and_is_in_the_manual():
    for name in baccarat.__all__:
        assert getattr(baccarat, name).__name__ == name
        assert f"| `{name}" in PAGE.read_text(encoding="utf-8")


def test_a_pickle_made_by_the_first_release_opens_whole():
    released = (
        b"(lp0\nccopy_reg\n_reconstructor\np1\n(cbaccarat.rules.bets\nRules\np2\nc__builtin__\nobj"
        b"ect\np3\nNtp4\nRp5\n(lp6\nI6\naI14\naVclassic\np7\naI500\naI8\na(tabag1\n(cbaccarat.fairness"
        b".verdict\nVerdict\np8\ng3\nNtp9\nRp10\n(lp11\nI3\na(ta(ta(dp12\naNaba."
    )
    assert pickle.loads(released) == [Rules(decks=6), baccarat.Verdict(3, (), (), {}, None)]
    today = [Rules(shoe="blind"), baccarat.Verdict(3, (), (), {}, None, "real")]
    assert pickle.loads(pickle.dumps(today)) == today


def test_dealing_imports_no_heavy_library():
    script = "import sys, baccarat; baccarat.deal('A 2'); print({'numpy', 'cryptography'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True) == "set()\n"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: baccarat.deal(b"A 2"), TypeError, "text or a list"),
        (lambda: baccarat.deal({"A", "2"}), TypeError, "text or a list"),
        (lambda: baccarat.deal(["A", 2]), TypeError, r"cards\[1\]"),
        (lambda: baccarat.deal(["A", ""]), InputError, "not one card"),
        (lambda: baccarat.settle(None, {}), TypeError, "deal"),
        (lambda: baccarat.settle(NOT_DRAWN, {}), InputError, "never end with"),
        (lambda: baccarat.settle(COUP, ["tie"]), TypeError, "map spots"),
        (lambda: baccarat.settle(COUP, {"Banker": 100}), InputError, "not a spot"),
        (lambda: baccarat.settle(COUP, {"lucky_6": 100}), InputError, "not open"),
        (lambda: baccarat.settle(COUP, {"tie": 10}), InputError, "hundredths"),
        (lambda: baccarat.settle(COUP, {"tie": -100}), InputError, "whole chips"),
        (lambda: baccarat.settle(COUP, {"tie": 100.0}), TypeError, "integer"),
        (
            lambda: baccarat.settle(COUP, {"perfect_pair": 100}, Rules(side_bets=("perfect_pair",))),
            InputError,
            "suits",
        ),
        (lambda: baccarat.settle(COUP, {}, Rules(variant="EZ")), InputError, "variant"),
        (lambda: baccarat.settle(COUP, {}, Rules(commission_bp=0.05)), TypeError, "commission_bp"),
        (lambda: baccarat.settle(COUP, {}, Rules(side_bets="lucky_6")), TypeError, "side_bets"),
        (lambda: baccarat.exact_odds(6), TypeError, "Rules"),
        (lambda: baccarat.exact_odds(Rules(tie_pays=7)), InputError, "8 or 9"),
        (lambda: baccarat.exact_odds(Rules(decks=9)), InputError, "decks"),
        (lambda: baccarat.simulate(1e3), TypeError, "shoes"),
        (lambda: baccarat.simulate(0), InputError, "shoes"),
        (lambda: baccarat.verify({}), TypeError, "path or the file's bytes"),
        (lambda: baccarat.verify('{"format": 1}'), InputError, "as bytes"),
        (lambda: baccarat.verify(ROOT / "missing.json"), InputError, "cannot read"),
    ],
)
def test_a_bad_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
