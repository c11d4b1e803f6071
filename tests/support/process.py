"""A program that a test starts, harms and stops."""

import contextlib
import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tools.steps import ROOT as ROOT

# How long anything is waited for. It is generous, since only a failing test ever waits it out.
PATIENCE_SECONDS = 60


def wait_for(condition, what, timeout=PATIENCE_SECONDS):
    """Poll until `condition()` is truthy, and return its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what}")
        time.sleep(0.03)
    return value


def _own_ports():
    """Each worker goes round its own share, so that none takes the port of a program that is not up yet."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(12_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)))
    return itertools.islice(itertools.cycle(ports), secrets.randbelow(len(ports)), None)


_PORTS = _own_ports()


def free_port():
    """A port below the ephemeral range, so that no outgoing connection takes it during a restart."""
    while True:
        port = next(_PORTS)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def find_program(*names, debian, brew, folders=()):
    """The path of the first of `names` that is installed. Without one, the test is skipped."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is not installed: sudo apt install {debian} (macOS: brew install {brew})")


class Process:
    """A child that listens on `port`, with its output in a file. As a context manager, it runs."""

    stop_signal = signal.SIGKILL
    start_seconds = PATIENCE_SECONDS

    def __init__(self, folder, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.child = None
        self.log = self.folder / "output.log"
        self.log.touch()

    def command(self):
        raise NotImplementedError

    def popen_options(self):
        return {}

    def launch(self, command):
        with self.log.open("ab") as log:
            options = {"cwd": self.folder, "stdout": log, "stderr": subprocess.STDOUT} | self.popen_options()
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def output(self):
        """Standard output and error of every run so far."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.child is not None and self.child.poll() is None

    def start(self, wait=True):
        assert not self.running
        self.child = self.launch([str(word) for word in self.command()])
        if wait:
            self.wait_until_ready()
        return self

    def wait_until_ready(self):
        def answered():
            assert self.running, f"exited with {self.child.returncode}:\n{self.output[-4000:]}"
            return self.ready()

        wait_for(answered, f"{type(self).__name__} on port {self.port}", self.start_seconds)

    def wait_for_exit(self):
        return self.child.wait(PATIENCE_SECONDS)

    def kill(self):
        """kill -9."""
        self.child.kill()
        self.wait_for_exit()

    def terminate(self):
        """SIGTERM. Returns the exit status."""
        self.child.terminate()
        return self.wait_for_exit()

    def freeze(self):
        self.child.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.child.send_signal(signal.SIGCONT)

    def stop(self):
        """End it at once and without ceremony, whatever state it is in."""
        if self.running:
            self.thaw()
            self.child.send_signal(self.stop_signal)
            self.wait_for_exit()

    def restart(self):
        """Crash it if it is running, and start it again on the same port and data."""
        self.stop()
        return self.start()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()
