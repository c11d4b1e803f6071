"""The server's memory over thousands of rounds, while new players keep taking the seats of old ones."""

from pathlib import Path

from benchmarks.clients import sign_up
from benchmarks.party import Party, Player
from benchmarks.processes import check_books, product, sqlite_in
from benchmarks.report import Report
from benchmarks.sizes import QUICK_CLOCK, Sizes

_SEATS = 20
_READINGS = 5


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    memory = []
    # Rounds follow each other faster than one socket may otherwise send.
    async with product(
        folder, [{"id": "main", **QUICK_CLOCK}], limits={"messages_per_second": 1000}
    ) as server:
        party = Party("main", await sign_up(server.port, _SEATS), hurry=True)
        for number in range(1, sizes.churned_rounds + 1):
            await party.connect(server.port)
            await party.play()
            party.players.pop(0).close()
            party.players += [Player(party, token) for token in await sign_up(server.port, 1)]
            if not number % (sizes.churned_rounds // _READINGS):
                mib = server.resident_kib / 1024
                memory.append(report.figure(f"Memory after {number:,} rounds", "MiB", [mib]).median)
        party.leave()
    await check_books(sqlite_in(folder))
    # The first rounds fill SQLite's page caches, whose size is fixed.
    report.target(
        "Memory at the end, as a multiple of three fifths through", memory[-1] / memory[2], "at most", 1.02
    )
