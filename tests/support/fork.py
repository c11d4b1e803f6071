"""`baccarat` as a process of its own, forked from one that has already done the imports.

The imports are most of a server's start, and the tests start hundreds.
"""

import multiprocessing
import os
import sys
from pathlib import Path

from tests.support.process import PATIENCE_SECONDS

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.support.preload"])


class Fork:
    """As much of `subprocess.Popen` as tests use.

    `streams` are the files for standard input, output and error. The child calls `prepare` first, if given.
    """

    def __init__(self, arguments, env, folder, streams, prepare=None):
        work = [arguments, env, folder, streams, prepare]
        self._process = _FORKS.Process(target=_run, args=work, daemon=True)
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, signal):
        if self.poll() is None:
            os.kill(self.pid, signal)

    def wait(self, timeout=PATIENCE_SECONDS):
        self._process.join(timeout)
        assert self.returncode is not None, f"still running after {timeout} s"
        return self.returncode


def _run(arguments, env, folder, streams, prepare):
    from baccarat.cli.main import main

    for number, path in enumerate(streams):
        with Path(path).open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["baccarat", *arguments]
    if prepare:
        prepare()
    main()
