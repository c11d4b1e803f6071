"""An event to every watcher, and the memory of an idle socket: against Node's servers and C."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.clients import Socket, sign_up, until
from benchmarks.party import Party
from benchmarks.processes import PEERS, Server, product, run, serving
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes
from tools import client_build
from tools.steps import alone, step

_JOINING_AT_ONCE = 100


@dataclass
class Costs:
    kib_a_socket: list[float] = field(default_factory=list)
    microseconds_a_message: list[float] = field(default_factory=list)


@dataclass
class Audience:
    """`messages` counts what all the watchers have heard, and `script` is what the first of them has."""

    welcomed: int = 0
    messages: int = 0
    script: list[bytes] = field(default_factory=list)

    async def hear(self, messages: int) -> None:
        await until(lambda: self.messages >= messages, "messages to reach the watchers")


class Watcher(Socket):
    def __init__(self, audience: Audience, first: bool) -> None:
        super().__init__()
        self._audience = audience
        self._first = first
        self._welcomed = False

    def heard(self, message: bytes) -> None:
        # Socket.IO's own packets, its greeting and its ping, each want an answer.
        if message[0] in b"02":
            self.send(b"40" if message[0] in b"0" else b"3")
        elif not self._welcomed:
            self._welcomed = True
            self._audience.welcomed += 1
        else:
            self._audience.messages += 1
            if self._first:
                self._audience.script.append(message)


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    node = _install_node_peers()
    require(shutil.which("cc"), "a C compiler is not installed: sudo apt install gcc")
    await run("cc", "-O2", "-o", folder / "write_loop", PEERS / "write_loop.c")
    peers: dict[str, tuple[str | Path, ...]] = {
        "C loop of write": (folder / "write_loop",),
        "Node ws": (node, PEERS / "ws.mjs"),
        "Socket.IO": (node, PEERS / "socket_io.mjs"),
    }
    if await _has_uwebsockets(node):
        peers["uWebSockets"] = (node, PEERS / "uws.mjs")
    else:
        print(
            "uWebSockets is left out: its package has no build for this Node. Use Node 20.", file=sys.stderr
        )
    found = {name: Costs() for name in ("baccarat", *peers)}
    for _ in range(sizes.repeats):
        script = await _deal(sizes, folder, found["baccarat"])
        for name, command in peers.items():
            async with serving(*command) as server:
                await _replay(server, sizes, found[name], script)
    cpu = {
        name: report.figure(f"CPU a message: {name}", "µs", costs.microseconds_a_message).median
        for name, costs in found.items()
    }
    memory = {
        name: report.figure(f"Memory an idle socket: {name}", "KiB", found[name].kib_a_socket).median
        for name in ("baccarat", "Node ws", "Socket.IO")
    }
    ours = cpu["baccarat"]
    if "uWebSockets" in cpu:
        report.target("CPU a message, as a multiple of uWebSockets", ours / cpu["uWebSockets"], "at most", 1)
    report.target("CPU a message, as a multiple of ws", ours / cpu["Node ws"], "under", 1)
    report.target("CPU a message, times better than Socket.IO", cpu["Socket.IO"] / ours, "at least", 1.5)
    report.target("CPU a message, as a multiple of C", ours / cpu["C loop of write"], "at most", 1.4)
    share = memory["baccarat"] / max(memory["Node ws"], 0.001)
    report.target("Memory an idle socket, as a multiple of ws", share, "at most", 1.25)


async def _deal(sizes: Sizes, folder: Path, costs: Costs) -> list[bytes]:
    """The real table, with a pause after every event so that each is a write of its own."""
    times = dict.fromkeys(("betting_seconds", "card_seconds", "result_seconds"), sizes.event_seconds)
    async with (
        product(Path(mkdtemp(dir=folder)), [{"id": "main", "shuffle_seconds": 0, **times}]) as server,
        _watching(server, "/ws/tables/main", sizes, costs) as audience,
    ):
        # Only a player's arrival starts a shoe.
        party = Party("main", await sign_up(server.port, 1), hurry=False)
        await party.connect(server.port)
        await until(lambda: any(b'"betting_closed"' in message for message in audience.script), "the deal")
        first = len(audience.script)
        await audience.hear(first * sizes.watchers)
        began, before = server.cpu_seconds, audience.messages
        await audience.hear(before + sizes.events * sizes.watchers)
        costs.microseconds_a_message.append(1e6 * (server.cpu_seconds - began) / (audience.messages - before))
        party.leave()
    return audience.script[first:]


async def _replay(server: Server, sizes: Sizes, costs: Costs, script: list[bytes]) -> None:
    """The same messages through a peer, at the same pace, after a few that warm its compiler."""
    assert server.process.stdin is not None
    async with _watching(server, "/socket.io/?EIO=4&transport=websocket", sizes, costs) as audience:
        for messages in (script[:4], script):
            began = server.cpu_seconds
            for message in messages:
                server.process.stdin.write(message + b"\n")
                await asyncio.gather(
                    audience.hear(audience.messages + sizes.watchers), asyncio.sleep(sizes.event_seconds)
                )
        costs.microseconds_a_message.append(1e6 * (server.cpu_seconds - began) / len(script) / sizes.watchers)


@asynccontextmanager
async def _watching(server: Server, path: str, sizes: Sizes, costs: Costs) -> AsyncIterator[Audience]:
    audience = Audience()
    watchers = [Watcher(audience, first=not index) for index in range(sizes.watchers)]
    try:
        # A server's first sockets also pay for code and buffers that it needs only once.
        warm = min(_JOINING_AT_ONCE, sizes.watchers // 2)
        await _join(server, path, watchers[:warm], audience)
        before = server.resident_kib
        for start in range(warm, sizes.watchers, _JOINING_AT_ONCE):
            await _join(server, path, watchers[start : start + _JOINING_AT_ONCE], audience)
        await asyncio.sleep(10 * sizes.event_seconds)
        costs.kib_a_socket.append((server.resident_kib - before) / (sizes.watchers - warm))
        audience.messages, audience.script = 0, []
        yield audience
    finally:
        for watcher in watchers:
            watcher.close()


async def _join(server: Server, path: str, watchers: list[Watcher], audience: Audience) -> None:
    goal = audience.welcomed + len(watchers)
    await asyncio.gather(*(watcher.connect(server.port, path) for watcher in watchers))
    await until(lambda: audience.welcomed == goal, "the watchers' welcome")


async def _has_uwebsockets(node: str) -> bool:
    build = await run(
        node, "-p", "`uws_${process.platform}_${process.arch}_${process.versions.modules}.node`"
    )
    return (PEERS / "node_modules/@trufflesuite/uws-js-unofficial/binaries" / build.decode().strip()).exists()


def _install_node_peers() -> str:
    """Returns the path of Node."""
    node = client_build.system_node() or client_build.wheel_node(sys.executable)
    record = PEERS / "node_modules" / ".package-lock.json"
    with alone():
        if not record.exists() or record.stat().st_mtime < (PEERS / "package-lock.json").stat().st_mtime:
            step("Installing the Node peers", [*node.npm, "ci", "--no-audit", "--no-fund"], PEERS, node.env)
    return shutil.which("node", path=node.env["PATH"]) or "node"
