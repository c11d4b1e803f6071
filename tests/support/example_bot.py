"""An example bot, run as its users run it."""

import sys

from tests.support.process import Process, wait_for
from tests.support.server import environment


def close_pledges_after(server, guest):
    """End the window for pledges, once the bot that plays as `guest` has made its own."""

    def has_pledged():
        with server.connect(guest) as socket:
            return socket.snapshot["you"]["pledge"]

    wait_for(has_pledged, "the bot's pledge")
    server.end_window("pledging")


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
