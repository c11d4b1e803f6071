"""Three nodes on PostgreSQL and NATS, with a full house and a tournament. The house's dealer is killed."""

import asyncio
import json
import re
import shutil
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from subprocess import PIPE
from typing import Any

import psycopg

from benchmarks.clients import LastingSocket, download, keep_pinging, sign_up, until
from benchmarks.entrants import Bet, Entrant, Seat, Tally, Tournament, bets_in
from benchmarks.holds import Holds, with_timer
from benchmarks.postgres import Postgres, running_postgres
from benchmarks.processes import Server, check_books, product
from benchmarks.report import Broken, Report, require
from benchmarks.sizes import Sizes

_NODES = 3
_HANDS = (4, 2)
_SETUP = {"betting_ms": 30_000, "card_ms": 500, "result_ms": 2000, "shuffle_ms": 8000}
_QUICK_SETUP = {"betting_ms": 600_000, "card_ms": 0, "result_ms": 0, "shuffle_ms": 500}
_JOINING_AT_ONCE = 500
# The database notes what was left of a lease whenever it is renewed or struck off, so no lapse goes unseen.
_WATCH_LEASES = """
    CREATE TABLE renewals (node text, left_ms bigint);
    CREATE FUNCTION note_renewal() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO renewals VALUES (OLD.id, OLD.expires_at - extract(epoch FROM clock_timestamp()) * 1000);
        RETURN NULL;
    END $$;
    CREATE TRIGGER noted AFTER UPDATE OR DELETE ON nodes FOR EACH ROW EXECUTE FUNCTION note_renewal()"""


class Cluster:
    """`nodes` are the live ones by their ids, and `ports` are theirs."""

    def __init__(self, postgres: Postgres) -> None:
        self.postgres = postgres
        self.nodes: dict[str, Server] = {}
        self.ports: list[int] = []

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.postgres.url) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def add(self, server: Server) -> None:
        (node,) = {row[0] for row in self.sql("SELECT id FROM nodes")} - self.nodes.keys()
        self.nodes[node] = server
        self.ports.append(server.port)

    def kill_dealer(self) -> None:
        server = self.nodes.pop(self.sql("SELECT dealer FROM tables WHERE id = 'main'")[0][0])
        server.process.kill()
        self.ports.remove(server.port)


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    tables: list[dict[str, object]] = [{"id": "main", **sizes.clock}]
    with running_postgres() as postgres:
        async with AsyncExitStack() as stack:
            bus, cluster = await stack.enter_async_context(_running_nats()), Cluster(postgres)
            for _ in range(_NODES):
                node = product(folder, tables, postgres.url, program=with_timer(), flags=("--bus", bus))
                cluster.add(await stack.enter_async_context(node))
            await _play(cluster, sizes, report)
        await check_books(postgres.url)


async def _play(cluster: Cluster, sizes: Sizes, report: Report) -> None:
    ports, holds = cluster.ports, {node: Holds(server) for node, server in cluster.nodes.items()}
    tournament = Tournament(ports)
    await tournament.create(cluster.postgres.url, _HANDS, _QUICK_SETUP if sizes.hurry else _SETUP)
    tokens = await sign_up(ports[0], sizes.players + sizes.entrants)
    await tournament.enter(tokens[sizes.players :])
    cluster.sql(_WATCH_LEASES)
    house = Tally(0.2 if sizes.hurry else 10, hurry=sizes.hurry)
    field = Tally(0.2 if sizes.hurry else 5, hurry=True)
    players = [Seat(token, house) for token in tokens[: sizes.players]]
    entrants = [Entrant(token, ports, field) for token in tokens[sizes.players :]]
    sockets: list[LastingSocket] = [*players, *entrants, *(entrant.seat for entrant in entrants)]
    pinging = asyncio.create_task(keep_pinging(sockets))
    # Nobody bets until everyone is seated, and so the house begins with the round after that.
    house.last_call = not sizes.hurry
    await _join(entrants, ports, f"/ws{tournament.path}")
    await _join(players, ports, "/ws/tables/main")
    house.last_call = house.over = False
    began, database_used = time.monotonic(), cluster.postgres.cpu_seconds
    used = {node: server.cpu_seconds for node, server in cluster.nodes.items()}
    await tournament.start()

    await until(lambda: len(field.accepted) >= sizes.entrants, "the tournament's first bets")
    await until(lambda: sizes.hurry or 0.2 < len(house.accepted) / sizes.players % 1 < 0.6, "a busy window")
    require(entrants[0].latest["tournament"]["status"] == "running", "the tournament ended before the kill")
    await _kill(cluster, sockets, report)

    await until(lambda: entrants[0].latest["tournament"]["stage"] == 2, "the final")
    await until(lambda: entrants[0].latest["tournament"]["status"] == "finished", "the tournament's end")
    house.last_call = True
    await until(lambda: house.over, "the house's last round")
    seconds = time.monotonic() - began
    shares = [100 * (server.cpu_seconds - used[node]) / seconds for node, server in cluster.nodes.items()]
    report.figure("CPU of a node that lived", "% of a core", shares)
    database_used = cluster.postgres.cpu_seconds - database_used
    report.figure("CPU of PostgreSQL", "% of a core", [100 * database_used / seconds])
    report.figure("Memory of a node", "MiB", [node.resident_kib / 1024 for node in cluster.nodes.values()])
    report.figure("A node's longest hold", "ms", [holds[node].longest_ms(began) for node in cluster.nodes])
    backends = cluster.sql("SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'")
    report.figure("Connections to PostgreSQL, a node", "", [backends[0][0] / len(cluster.nodes)])
    pinging.cancel()
    for socket in sockets:
        socket.leave()
    _report_bets(report, sizes, house, field, await asyncio.to_thread(_settled, ports[0], house, tournament))
    left = [ms for node, ms in cluster.sql("SELECT node, left_ms FROM renewals") if node in cluster.nodes]
    report.figure("What was left of a healthy node's lease at each renewal", "ms", left)
    report.target("Leases that a healthy node let run out", sum(ms <= 0 for ms in left), "at most", 0)


async def _join(sockets: Sequence[LastingSocket], ports: Sequence[int], path: str) -> None:
    for start in range(0, len(sockets), _JOINING_AT_ONCE):
        for socket in (some := sockets[start : start + _JOINING_AT_ONCE]):
            socket.stay(ports, path)
        await _all_open(some)


async def _all_open(sockets: Sequence[LastingSocket]) -> None:
    await until(lambda: all(socket.open for socket in sockets), "every socket to open")


async def _kill(cluster: Cluster, sockets: Sequence[LastingSocket], report: Report) -> None:
    before, began = {socket: socket.drops for socket in sockets if socket.open}, time.monotonic()
    cluster.kill_dealer()

    async def taken_over() -> float:
        dealer = "SELECT dealer FROM tables WHERE id = 'main'"
        while (await asyncio.to_thread(cluster.sql, dealer))[0][0] not in cluster.nodes:
            await asyncio.sleep(0.2)
        return time.monotonic() - began

    takeover = asyncio.create_task(taken_over())
    await until(lambda: not all(socket.open for socket in before), "the sockets to drop")
    await _all_open(list(before))
    report.figure("From the kill until every socket is back", "s", [time.monotonic() - began])
    await until(takeover.done, "another node to take the house's table")
    report.figure("From the kill until the house has a dealer", "s", [takeover.result()])
    report.figure("Sockets that came back", "", [sum(one.drops > drops for one, drops in before.items())])


def _settled(port: int, house: Tally, tournament: Tournament) -> set[Bet]:
    rounds = [json.loads(download(port, f"/api/rounds/{round_id}")) for round_id in house.rounds]
    return tournament.audited_bets().union(*map(bets_in, rounds))


def _report_bets(report: Report, sizes: Sizes, house: Tally, field: Tally, settled: set[Bet]) -> None:
    lost = (house.accepted | field.accepted) - settled
    require(not lost, f"{len(lost)} bets were accepted and never settled")
    report.figure("Bets accepted, all of them settled", "", [len(house.accepted) + len(field.accepted)])
    report.figure("Bet to acknowledgement, in the house", "ms", house.acknowledged_ms)
    report.figure("Bet to acknowledgement, in the tournament", "ms", field.acknowledged_ms)
    missed = len(house.rounds) * sizes.players - len(house.accepted)
    report.target("Bets that missed their window", missed + field.refused, "at most", 0)


@asynccontextmanager
async def _running_nats() -> AsyncIterator[str]:
    program = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    if program is None:
        raise Broken("NATS is not installed: sudo apt install nats-server")
    process = await asyncio.create_subprocess_exec(
        program, "--addr", "127.0.0.1", "--port", "-1", stderr=PIPE
    )
    try:
        assert process.stderr is not None
        greeting = await process.stderr.readuntil(b"Server is ready")
        yield "nats://" + re.findall(r"client connections on (\S+)", greeting.decode())[0]
    finally:
        process.kill()
        await process.wait()
