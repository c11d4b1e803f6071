"""`baccarat` as a process of its own, forked from one that has already done the imports.

The imports are most of a server's start, and the tests start hundreds.
"""

import multiprocessing
import os
import sys

from tests.support.process import PATIENCE_SECONDS

_FORKS = multiprocessing.get_context("forkserver")
_DRIVERS = ["nats", "psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"]
_FORKS.set_forkserver_preload([__name__, "baccarat.cli.main", "baccarat.cli.serve", *_DRIVERS])


class Fork:
    """As much of `subprocess.Popen` as tests use. The child calls `sabotage` first, if there is one."""

    def __init__(self, arguments, env, folder, log, sabotage):
        self._process = _FORKS.Process(target=_run, args=[arguments, env, folder, log, sabotage], daemon=True)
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


def _run(arguments, env, folder, log, sabotage):
    from baccarat.cli.main import main

    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["baccarat", *arguments]
    if sabotage:
        sabotage()
    main()
