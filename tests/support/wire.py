"""A TCP proxy on loopback that can be cut, silenced, or cut in the middle of a commit."""

import contextlib
import socket
import threading
from collections import deque

from tests.support.process import free_port

# PostgreSQL's simple query message, whole: the word alone could be in somebody's data.
_COMMIT = b"Q\x00\x00\x00\x0bCOMMIT\x00"


class Wire:
    """Carries connections from `port` to `target_port`.

    `at_commit`, if set, is called with each transaction's bytes as its COMMIT passes, and chooses its
    fate: `lose` cuts the connection before the database hears it, `lose_answer` after the database has
    carried it out, `hold` silences the wire with the transaction's locks held, and None lets it through.
    """

    def __init__(self, target_port):
        self.target_port = target_port
        self.port = free_port()
        self.at_commit = None
        self.commits_cut = 0
        self._refusing = False
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = set()
        self._listener = socket.create_server(("127.0.0.1", self.port))
        threading.Thread(target=self._accept, daemon=True).start()

    def reroute(self, url):
        return url.replace(f":{self.target_port}", f":{self.port}")

    def cut(self):
        """Close every connection, and each new one, until `mend`."""
        self._refusing = True
        _hang_up(*self._sockets.copy())

    def silence(self):
        """Hold back every byte, with no error at either end, until `mend`."""
        self._flowing.clear()

    def mend(self, at_commit=None):
        self.at_commit = at_commit
        self._refusing = False
        self._flowing.set()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=[near], daemon=True).start()

    def _carry(self, near):
        with (
            near,
            contextlib.suppress(OSError),
            socket.create_connection(("127.0.0.1", self.target_port)) as far,
        ):
            self._sockets |= {near, far}
            if not self._refusing:
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                answer_is_lost = threading.Event()
                back = threading.Thread(target=self._answers, args=[far, near, answer_is_lost], daemon=True)
                back.start()
                self._requests(near, far, answer_is_lost)
                back.join()
            self._sockets -= {near, far}

    def _requests(self, near, far, answer_is_lost):
        transaction = deque(maxlen=100)
        with contextlib.suppress(OSError):
            while data := near.recv(65536):
                transaction.append(data)
                fate = None
                if _COMMIT in data:
                    fate = (choose := self.at_commit) and choose(b"".join(transaction))
                    transaction.clear()
                self.commits_cut += fate in ("lose", "lose_answer")
                if fate == "lose":
                    break
                if fate == "lose_answer":
                    answer_is_lost.set()
                if fate == "hold":
                    self.silence()
                self._flowing.wait()
                far.sendall(data)
        self._flowing.wait()
        _hang_up(near, far)

    def _answers(self, far, near, answer_is_lost):
        with contextlib.suppress(OSError):
            while (data := far.recv(65536)) and not answer_is_lost.is_set():
                self._flowing.wait()
                near.sendall(data)
        self._flowing.wait()
        _hang_up(near, far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.mend()
        self.cut()
        _hang_up(self._listener)
        self._listener.close()


def _hang_up(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
