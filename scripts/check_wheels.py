"""Checks that the pins install without a compiler on every Python and system that the project claims.

    python -m scripts.check_wheels

It asks the package index, through uv, and installs nothing. It exits with 1 if a wheel or a pin is missing.
"""

import os
import subprocess
import sys
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.environment import CONSTRAINTS, PYTHONS, requirements

# The values are uv's names for the systems. The version of glibc or macOS is the oldest that is claimed.
SYSTEMS = {
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM64": "aarch64-manylinux_2_28",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
}
OLDEST_MACOS = "14.0"


def problem(wanted: Iterable[str], constraints: Path, python: str, platform: str) -> str | None:
    """Return why `wanted` cannot be installed there from pinned wheels alone, if it cannot."""
    options = ["--only-binary", ":all:", "--python-version", python, "--python-platform", platform]
    quiet = ["--quiet", "--no-header", "--no-annotate", "--no-python-downloads", "--python", sys.executable]
    pins = ["--constraint", constraints.name]
    resolved = subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "-", *pins, *options, *quiet],
        input="\n".join(wanted),
        cwd=constraints.parent,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
    )
    if resolved.returncode:
        return resolved.stderr.strip()
    unpinned = _pins(resolved.stdout) - _pins(constraints.read_text(encoding="utf-8"))
    return f"not pinned: {', '.join(sorted(unpinned))}" if unpinned else None


def _pins(text: str) -> set[str]:
    pins = [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]
    return {f"{canonicalize_name(pin.name)}{pin.specifier}" for pin in pins}


def main() -> int:
    wanted = requirements(["cluster", "node"])
    failed = False
    for python, (system, platform) in product(PYTHONS, SYSTEMS.items()):
        found = problem(wanted, CONSTRAINTS, python, platform)
        print(f"Python {python} on {system}: {found or 'ok'}", flush=True)
        failed |= found is not None
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
