"""What a blind round costs the server beside a sealed one, with the same crowd of bettors."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.clients import sign_up
from benchmarks.party import Party
from benchmarks.processes import Server, check_books, product, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import QUICK_CLOCK, Sizes

_PLEDGERS = 256
# No pause hides the cost of a round, and no seed is late however busy the machine is.
_CLOCK = QUICK_CLOCK | {"seed_seconds": 600}


class Visit(NamedTuple):
    cpu_seconds: float
    largest: Counter[str]


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    crowd, pledgers = sizes.players, min(_PLEDGERS, sizes.players // 3)
    # Each case has its kind of shoe, and how many of the crowd try to pledge for a round.
    cases = {
        "sealed": ("sealed", 0),
        f"blind, {pledgers} pledge": ("blind", pledgers),
        f"blind, all try for {pledgers} places": ("blind", crowd),
    }
    # A table for each visit keeps the wait for an empty table's window out of the run.
    ids = {
        (case, repeat): f"t{n}-{repeat}" for n, case in enumerate(cases) for repeat in range(sizes.repeats)
    }
    tables: list[dict[str, object]] = [{"id": "small", "shoe": "blind", **_CLOCK}]
    tables += [{"id": table, "shoe": cases[case][0], **_CLOCK} for (case, _), table in ids.items()]
    visits: dict[str, list[Visit]] = {case: [] for case in cases}
    async with product(folder, tables, limits={"pledges_per_round": pledgers}) as server:
        tokens = await sign_up(server.port, crowd)
        small = await _visit(server, "small", tokens[: max(crowd // 10, pledgers)], pledgers, pledgers)
        for repeat in range(sizes.repeats):
            for case, (_, trying) in cases.items():
                visits[case].append(await _visit(server, ids[case, repeat], tokens, trying, pledgers))
    await check_books(sqlite_in(folder))

    sealed, *blind = (
        report.figure(f"CPU a round of {crowd:,} bettors, {case}", "s", [one.cpu_seconds for one in made])
        for case, made in visits.items()
    )
    for case, figure in zip(list(cases)[1:], blind, strict=True):
        report.target(f"CPU beside a sealed round: {case}", figure.median / sealed.median, "at most", 1.25)
    full = list(visits.values())[-1][-1]
    report.figure("A draw, to each pledger", "bytes", [full.largest["draw"]])
    growth = max(
        full.largest[kind] / small.largest[kind] for kind in ("betting_opened", "betting_closed", "draw")
    )
    report.target("Size of a blind round's own messages, ten times the players", growth, "at most", 1.05)


async def _visit(server: Server, table: str, tokens: list[str], trying: int, places: int) -> Visit:
    """Seat the crowd, play a round to warm up, and measure the next from its window to the one after."""
    party = Party(table, tokens, hurry=True)
    for player in party.players[:trying]:
        player.pledges_rounds = True
    await party.connect(server.port)
    await _play(party, trying, places)
    began = server.cpu_seconds
    await _play(party, trying, places)
    used = server.cpu_seconds - began
    party.leave()
    return Visit(used, party.largest)


async def _play(party: Party, trying: int, places: int) -> None:
    await party.bet()
    played = party.played
    await party.until(lambda: played.pledges_answered == trying, "every pledge's answer")
    await party.collect()
    await party.until(lambda: played.draws == min(trying, places), "every draw")
    require(played.paid == len(party.players), "a bet missed its window")
    window = await party.next_window()
    await party.until(lambda: party.sightings[window["seq"]].players == len(party.players), "the next window")
