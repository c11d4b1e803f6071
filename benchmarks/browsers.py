"""The requests that a party's pages make, beside their sockets."""

import asyncio
import gzip
import json
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing

from benchmarks.clients import request
from benchmarks.party import Message, Party, Player
from benchmarks.report import require

# These three are the client's own numbers.
_SPREAD_SECONDS_A_PERSON = 0.005
_MOST_SPREAD_SECONDS = 15
_MOST_UNASKED_BYTES = 2_000_000
# After each round, one player in this many loads the page with nothing cached, and opens their history.
# After a shoe, as many ask for an audit file that is too large to be fetched unasked.
CURIOUS = 100
# Like a proxy, the load has only so many connections, or it and the server would run out of files.
MOST_CONNECTIONS = 4000
_FETCH = "Connection: keep-alive\r\nAccept: */*\r\nReferer: http://127.0.0.1/tables/main\r\n"

Get = Callable[[str], Awaitable[bytes]]
Errand = Callable[[Get, Message], Awaitable[None]]


class Browsers:
    """Every player has the standings in view. `waits_ms` has the time that each kind of errand took."""

    def __init__(self, party: Party, *, hurry: bool) -> None:
        self.waits_ms: defaultdict[str, list[float]] = defaultdict(list)
        self._party = party
        self._port = 0
        self._spread = (
            0 if hurry else min(_MOST_SPREAD_SECONDS, _SPREAD_SECONDS_A_PERSON * len(party.players))
        )
        self._curious = set(party.players[::CURIOUS])
        self._connections = asyncio.Semaphore(MOST_CONNECTIONS)
        self._running: set[asyncio.Task[None]] = set()

    def start(self, port: int) -> None:
        self._port, self._party.on_ending = port, self._ended

    async def stop(self) -> None:
        """Wait for the errands that have begun, and begin no more."""
        self._party.on_ending = None
        await self._party.until(lambda: not self._running, "the browsers' requests")

    def _ended(self, player: Player, said: Message) -> None:
        def later(spread: float, name: str, errand: Errand) -> None:
            delay = self._party.chance.uniform(0, spread)
            asyncio.get_running_loop().call_later(delay, self._begin, name, errand, player, said)

        if said["type"] == "round_settled":
            later(self._spread, "The standings", self._standings)
            if player in self._curious:
                later(self._spread, "A page with its files, and a history", self._page)
        elif player in self._curious:
            later(0, "An ended shoe and its audit file", self._shoe_and_file)
        else:
            later(0, "An ended shoe", self._shoe)

    def _begin(self, name: str, errand: Errand, player: Player, said: Message) -> None:
        async def run() -> None:
            began = time.perf_counter()
            try:
                async with self._connections, _connection(self._port, player.token) as get:
                    await errand(get, said)
            except Exception as error:
                self._party.faults.append(f"a browser failed at {name!r}: {error!r}")
            self.waits_ms[name].append(1000 * (time.perf_counter() - began))

        if self._party.on_ending:
            self._running.add(task := asyncio.create_task(run()))
            task.add_done_callback(self._running.discard)

    async def _standings(self, get: Get, _: Message) -> None:
        require(
            b'"evening":[{' in await get(f"/api/tables/{self._party.table}/standings"), "nobody is listed"
        )

    async def _page(self, get: Get, _: Message) -> None:
        table = f"/tables/{self._party.table}"
        page = await get(table)
        page = gzip.decompress(page) if page.startswith(b"\x1f\x8b") else page
        files = re.findall(r'(?:src|href)="(/[^"]+)"', page.decode())
        require(files, "the page names no file")
        for path in (*files, "/api/visitor", f"/api{table}/sheet", "/api/me", "/api/me/history?limit=50"):
            await get(path)

    async def _shoe(self, get: Get, said: Message) -> None:
        size = re.findall(rb'"audit_bytes":(\d+)', await get(f"/api/shoes/{said['shoe']}"))[0]
        if int(size) <= _MOST_UNASKED_BYTES:
            await get(f"/api/shoes/{said['shoe']}/audit")

    async def _shoe_and_file(self, get: Get, said: Message) -> None:
        require(json.loads(await get(f"/api/shoes/{said['shoe']}"))["ended"], "the shoe has not ended")
        await get(f"/api/shoes/{said['shoe']}/audit")


@asynccontextmanager
async def _connection(port: int, token: str | None) -> AsyncIterator[Get]:
    """Each errand has a new connection, since the server closes one that is idle for a round."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def get(path: str) -> bytes:
        writer.write(request(path, token, _FETCH))
        head = await reader.readuntil(b"\r\n\r\n")
        require(head.startswith(b"HTTP/1.1 200"), f"{path} answered {head[:40]!r}")
        return await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))

    with closing(writer):
        yield get
