"""A NATS server of the tests' own."""

from tests.support.process import Process, find_program


class Nats(Process):
    def command(self):
        program = find_program("nats-server", debian="nats-server", brew="nats-server")
        return [program, "--addr", "127.0.0.1", "--port", self.port]

    @property
    def url(self):
        return f"nats://127.0.0.1:{self.port}"
