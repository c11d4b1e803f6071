"""The check of the pins, on the two machines that need pins of their own. The script covers the rest."""

import pytest

from scripts.check_wheels import SYSTEMS, problem
from tools.environment import CONSTRAINTS, PYTHONS, requirements


@pytest.mark.parametrize(
    ("python", "system", "package", "pin"),
    [
        (PYTHONS[-1], "Linux, x86-64", "numpy", "2.4.6"),
        (PYTHONS[0], "macOS, Intel", "cryptography", "51.0.1"),
    ],
)
def test_the_pins_have_wheels_and_one_without_is_named(tmp_path, python, system, package, pin):
    assert problem(requirements(["cluster", "node"]), CONSTRAINTS, python, SYSTEMS[system]) is None
    (tmp_path / "pins.txt").write_text(f"{package}=={pin}")
    assert f"{package}=={pin} has no" in problem([package], tmp_path / "pins.txt", python, SYSTEMS[system])


def test_a_package_with_no_pin_is_named(tmp_path):
    (tmp_path / "pins.txt").write_text("rich==15.0.0")
    found = problem(["segno"], tmp_path / "pins.txt", PYTHONS[0], SYSTEMS["Linux, x86-64"])
    assert found.startswith("not pinned: segno==")
