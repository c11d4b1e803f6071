"""Each benchmark runs at a tiny size, only to keep it working. Its figures are not judged here."""

import json
import subprocess
import sys

import pytest

from benchmarks.__main__ import BENCHMARKS
from tests.support.process import ROOT, find_program
from tests.support.server import environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


def benchmark(*arguments):
    command = [sys.executable, "-m", "benchmarks", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_does_its_work_and_reports_it(name, tmp_path):
    if name == "fan_out":
        find_program("cc", debian="gcc", brew="gcc")
    ran = benchmark(name, "--tiny", "--json", tmp_path / "found.json")
    assert ran.returncode == 0, ran.stderr
    found = json.loads((tmp_path / "found.json").read_text())[name]
    assert found["figures"]
    assert found["targets"]
    for row in found["figures"] + found["targets"]:
        assert row["name"] in ran.stdout


def test_an_unknown_benchmark_is_refused_with_the_choices():
    ran = benchmark("fanout")
    assert ran.returncode == 2
    assert "there is no benchmark fanout: choose from fan_out, bets" in ran.stderr
