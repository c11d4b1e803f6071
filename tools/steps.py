"""Set-up steps: progress on standard error, and a program's own output only if it fails."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class SetupError(Exception):
    """Set-up cannot go on. The message says why."""


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def step(
    title: str, command: Sequence[str | Path], cwd: Path = ROOT, env: Mapping[str, str] | None = None
) -> None:
    say(f"{title} ", end="")
    started = time.monotonic()
    output = None
    with subprocess.Popen(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as child:
        while output is None:
            try:
                output, _ = child.communicate(timeout=1)
            except subprocess.TimeoutExpired:
                say(".", end="")
    if child.returncode:
        say(" failed")
        # The cause can be anywhere in the output, so none of it is left out.
        said = output.decode(errors="replace").rstrip()
        raise SetupError(f"{said}\n\n{title} failed, for the reason above.")
    say(f" done ({time.monotonic() - started:.0f} s)")


@contextlib.contextmanager
def alone() -> Iterator[None]:
    """Wait for any other process that is setting up this checkout."""
    with (ROOT / ".setup.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
