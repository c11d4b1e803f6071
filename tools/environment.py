"""The checkout's own Python environment, `.venv`, kept in step with what the project asks for."""

import hashlib
import json
import os
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterable

from tools.steps import ROOT, SetupError, say, step

FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
# `scripts/check_wheels.py` proves that the pins have wheels for each of these.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
_RECORD = FOLDER / "installed.json"


def requirements(groups: Iterable[str]) -> set[str]:
    """The project's dependencies, with those of the extras and dependency groups that are named."""
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    known = pyproject["project"]["optional-dependencies"] | pyproject["dependency-groups"]
    return set(pyproject["project"]["dependencies"]).union(*(known[group] for group in groups))


def install(wanted: set[str]) -> None:
    """Costs next to nothing when all that is wanted is already there."""
    version = list(sys.version_info[:2])
    pins = hashlib.sha256(CONSTRAINTS.read_bytes()).hexdigest()
    try:
        record = json.loads(_RECORD.read_bytes())
    except (FileNotFoundError, ValueError):
        record = {"python": version, "pins": None, "installed": []}
    if record["python"] != version or not PYTHON.exists():
        venv.create(FOLDER, clear=True, symlinks=os.name != "nt")
        record["pins"] = None
    installed = set(record["installed"]) if record["pins"] == pins else set()
    if wanted <= installed:
        return
    # A relative path, because pip takes some absolute ones for addresses.
    options = ["--disable-pip-version-check", "--prefer-binary", "--constraint", CONSTRAINTS.name]
    if (running := f"{sys.version_info.major}.{sys.version_info.minor}") not in PYTHONS:
        say(f"The pins are for Python {PYTHONS[0]} to {PYTHONS[-1]}, and may not install on {running}.")
    step("Installing Python packages", [*_pip(), "install", *options, *sorted(wanted)])
    _RECORD.write_text(json.dumps({"python": version, "pins": pins, "installed": sorted(installed | wanted)}))


def _pip() -> list[str]:
    own = [str(PYTHON), "-m", "pip"]
    if _succeeds([*own, "--version"]):
        return own
    if _succeeds([str(PYTHON), "-m", "ensurepip", "--version"]):
        step("Making a Python environment in .venv", [PYTHON, "-m", "ensurepip"])
        return own
    # Debian and Ubuntu leave ensurepip out of Python, but a pip from outside can fill the environment.
    outside = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if _succeeds([*outside, "--version"]):
        step("Making a Python environment in .venv", [*outside, "install", "pip"])
        return own
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    raise SetupError(
        f"This Python has no pip. Add it with this line, then try again:\nsudo apt install {package}"
    )


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
