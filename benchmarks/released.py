"""Version 1.0.0, installed from this repository's history, as a peer for the checkout."""

import sys
from subprocess import check_output

from benchmarks.processes import BACCARAT, Program, run
from benchmarks.sizes import Sizes
from tools.environment import FOLDER
from tools.steps import ROOT

COMMIT = "522ed2861a74fa4fc34f0fc2af75b57b5fe09807"
_HOME = FOLDER / "released" / COMMIT


async def both_versions(sizes: Sizes) -> dict[str, Program]:
    """The command of `now` and of `1.0.0`. A tiny run installs nothing, and uses the checkout for both."""
    return {"now": BACCARAT, "1.0.0": await _install() if sizes.installs_release else BACCARAT}


async def _install() -> Program:
    python = str(_HOME / "bin" / "python")
    if not (_HOME / "bin" / "baccarat").exists():
        await run(sys.executable, "-m", "venv", "--clear", _HOME)
        pins = _HOME / "constraints.txt"
        pins.write_bytes(check_output(["git", "show", f"{COMMIT}:constraints.txt"], cwd=ROOT))
        source = f"git+{ROOT.as_uri()}@{COMMIT}"
        await run(python, "-m", "pip", "install", "--quiet", "--constraint", pins, source)
    # Isolated, it does not find the checkout's package on PYTHONPATH.
    return (python, "-I", "-m", "baccarat")
