"""The real `baccarat` command of this checkout."""

import os
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import tomlkit

from tests.support.fork import Fork
from tests.support.process import PATIENCE_SECONDS, ROOT, Process, wait_for
from tests.support.schema import lay_schema
from tests.support.table_socket import Guest, TableSocket
from tests.support.windows import end_windows_on_request, request_file

BACCARAT = (sys.executable, "-m", "baccarat")
# Betting stays open until everyone seated asks for the deal, so that no test is ever late for it.
FAST_TIMES = {"betting_seconds": 600, "card_seconds": 0.02, "result_seconds": 0.1, "shuffle_seconds": 1}
# These windows outlast any test, so only the players or `Server.end_window` end them.
LONG_WINDOWS = {"betting_seconds": 600, "shuffle_seconds": 1200}
# Making a TLS context takes longer than a request, and plain HTTP has no use for one.
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def environment(extra=None):
    """The caller's environment, less any settings of their own table."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BACCARAT_")}
    ours = {"PYTHONPATH": f"{ROOT / 'server'}{os.pathsep}{ROOT}", "PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}
    # Compiling every module again would take most of each start.
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return kept | ours | (extra or {})


def run_cli(*arguments, input="", env=None, cwd=None, prepare=None):
    """Run `baccarat ARGUMENTS` to its end, and return the `CompletedProcess` with text output.

    A forked command, which is one with no `env`, calls `prepare` first.
    """
    words, seconds = list(map(str, arguments)), 2 * PATIENCE_SECONDS
    # Imports may read `env`, so that takes a new interpreter.
    if env:
        options = {"capture_output": True, "encoding": "utf-8", "timeout": seconds, "cwd": cwd}
        return subprocess.run([*BACCARAT, *words], input=input, env=environment(env), **options)
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("input", "output", "errors")]
        streams[0].write_text(input, encoding="utf-8")
        child = Fork(words, environment(), cwd or Path.cwd(), streams, prepare)
        try:
            status = child.wait(seconds)
        finally:
            child.kill()
        printed = [path.read_text(encoding="utf-8") for path in streams[1:]]
    return subprocess.CompletedProcess(words, status, *printed)


class Server(Process):
    """`baccarat serve` on loopback.

    `config` is the config file as a dict, whose tables get `FAST_TIMES` unless they say otherwise; or
    as text, which is written as it stands. `program` replaces `python -m baccarat`. A `paced` server
    allows `end_window`. All of them are attributes, and read again at each start.
    """

    # A function for the server's process to call before it starts.
    sabotage = None
    subcommand = ("serve",)

    def __init__(
        self, folder, config=None, *, database=None, flags=(), env=None, program=BACCARAT, paced=False
    ):
        super().__init__(folder)
        self.paced = paced
        self.config = config or {}
        self.database = database or f"sqlite:///{self.folder.resolve() / 'table.db'}"
        # Another program makes its own schema, since it may be another version or a fresh install.
        if not database and program == BACCARAT:
            lay_schema(self.folder / "table.db")
        self.flags = flags
        self.env = env or {}
        self.program = program
        self.url = f"http://127.0.0.1:{self.port}"
        self._sockets = []

    def command(self):
        path = self.folder / "config.toml"
        path.write_text(self._config_text(), encoding="utf-8")
        where = ["--port", self.port, "--database", self.database, "--config", path]
        return [*self.program, *self.subcommand, *where, *self.flags]

    def _config_text(self):
        if isinstance(self.config, str):
            return self.config
        tables = [FAST_TIMES | table for table in self.config.get("tables", [{"id": "main"}])]
        return tomlkit.dumps(self.config | {"tables": tables})

    def popen_options(self):
        return {"env": environment({"XDG_DATA_HOME": str(self.folder)} | self.env)}

    def launch(self, command):
        # Python itself may read `env`, so that takes a new interpreter.
        if self.env or self.program != BACCARAT:
            return super().launch(command)
        arguments, streams = command[len(BACCARAT) :], [os.devnull, self.log, self.log]
        prepare = end_windows_on_request if self.paced else self.sabotage
        return Fork(arguments, self.popen_options()["env"], self.folder, streams, prepare)

    def end_window(self, phase, table="main"):
        """Wait for `table` to be in `phase`, end that wait as time would, and wait for the commit."""
        assert self.paced, "only a server started with paced=True takes this request"
        request = self.folder / request_file(table, phase)
        request.touch()
        wait_for(lambda: not request.exists(), f"{table} to be {phase}")

    def ready(self):
        try:
            return self.get("/readyz", timeout=5).status_code == 200
        except httpx.TransportError:
            return False

    def request(self, method, path, guest=None, *, headers=None, timeout=PATIENCE_SECONDS, **options):
        """One HTTP request, as `guest` or as a stranger. No cookies are kept between requests."""
        headers = (guest.headers if guest else {}) | (headers or {})
        with httpx.Client(base_url=self.url, trust_env=False, verify=_NO_TLS, timeout=timeout) as client:
            return client.request(method, path, headers=headers, **options)

    def get(self, path, guest=None, **options):
        return self.request("GET", path, guest, **options)

    def post(self, path, guest=None, **options):
        return self.request("POST", path, guest, **options)

    def guest(self, name="Guest"):
        response = self.post("/api/guests", json={"name": name})
        assert response.status_code == 201, response.text
        answer = response.json()
        return Guest(answer["player"]["id"], answer["player"]["name"], answer["token"])

    def connect(self, guest=None, table="main", *, key=None, headers=None):
        """A socket at `table`, which watches when there is no `guest`. `stop` closes it."""
        url = f"ws://127.0.0.1:{self.port}/ws/tables/{table}" + (f"?key={key}" if key else "")
        self._sockets.append(TableSocket(url, (guest.headers if guest else {}) | (headers or {})))
        return self._sockets[-1]

    def stop(self):
        super().stop()
        while self._sockets:
            self._sockets.pop().close()
