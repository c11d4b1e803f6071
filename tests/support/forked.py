"""Servers for tests that start many: each is forked from a process that has already done the imports."""

import multiprocessing
import os
import sys

from tests.support.server import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "baccarat.cli.main", "baccarat.cli.serve", "nats", "sqlalchemy.dialects.postgresql", "psycopg"]
)


class ForkedServer(Server):
    """A process of its own, running the command's own `main`. It calls `sabotage` first, if that is set."""

    sabotage = None

    def launch(self, command):
        arguments = command[len(self.program) :]
        return _Child(arguments, self.popen_options()["env"], self.folder, self.log, self.sabotage)


class _Child:
    """As much of `subprocess.Popen` as `Process` uses."""

    def __init__(self, *arguments):
        self._process = _FORKS.Process(target=_run, args=arguments, daemon=True)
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

    def wait(self, timeout):
        self._process.join(timeout)
        assert self.returncode is not None, f"still running after {timeout} s"
        return self.returncode


def _run(arguments, env, folder, log, sabotage):
    from baccarat.cli.main import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.argv = ["baccarat", *arguments]
    if sabotage:
        sabotage()
    main()
