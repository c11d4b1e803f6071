"""An example bot, run as its users run it."""

import sys

from tests.support.process import Process
from tests.support.server import environment


class ExampleBot(Process):
    def __init__(self, folder, *arguments, env=None):
        super().__init__(folder)
        self.arguments = arguments
        self.env = {"no_proxy": "127.0.0.1"} | (env or {})

    def command(self):
        return [sys.executable, *self.arguments]

    def popen_options(self):
        return {"env": environment(self.env)}

    def ready(self):
        return True
