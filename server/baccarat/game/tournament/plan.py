"""How a field is divided among tables, and how long it will play."""

import math
from collections.abc import Sequence
from random import Random

from baccarat.game.state import Terms
from baccarat.game.tournament.settings import Settings
from baccarat.protocol.api import Failure
from baccarat.protocol.tournaments import MAX_SEATS_IN_TURNS, Plan, StagePlan

# A hand has five cards on average, and two of them are squeezed. A pause follows each, and the close.
_CARD_PAUSES, _SQUEEZES = 6, 2


def table_sizes(players: int, seats: int | None) -> list[int]:
    """Return the sizes of the fewest tables that hold `players`, as even as can be and largest first."""
    tables = max(math.ceil(players / seats), 1) if seats else 1
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def draw_tables(players: Sequence[int], seats: int | None, random: Random) -> list[list[int]]:
    """Return each table's players, in the order of their seats."""
    drawn = iter(random.sample(players, len(players)))
    return [[next(drawn) for _ in range(size)] for size in table_sizes(len(players), seats)]


def plan_for(settings: Settings, entrants: int, most_tables: int) -> Plan:
    terms = Terms.of(settings.table)
    dealing_ms = _CARD_PAUSES * terms.card_ms + _SQUEEZES * terms.squeeze_ms + terms.result_ms
    shuffle_ms = terms.shuffle_ms if settings.table.shoe == "sealed" else 0
    stages, players = [], entrants
    for stage in settings.stages:
        sizes = table_sizes(players, stage.seats)
        windows = max(sizes[0], 1) if settings.betting == "turns" else 1
        ms = shuffle_ms + stage.hands * (windows * terms.betting_ms + dealing_ms)
        stages.append(StagePlan(players=players, tables=len(sizes), seats=sizes[0], hands=stage.hands, ms=ms))
        players = sum(min(size, stage.advance or size) for size in sizes)
        if players < 2 <= entrants:
            break
    return Plan(
        stages=stages,
        tables=sum(stage.tables for stage in stages),
        minutes=math.ceil(sum(stage.ms for stage in stages) / 60_000),
        refusal=_refusal(settings, stages, most_tables),
    )


def _refusal(settings: Settings, stages: list[StagePlan], most_tables: int) -> Failure | None:
    if stages[0].players < 2:
        return Failure(code="too_few_entrants", message="A tournament needs at least two entrants.")
    for number, stage in enumerate(stages, 1):
        if settings.betting == "turns" and stage.seats > MAX_SEATS_IN_TURNS:
            why = (
                f"would have {stage.seats:,} players at one table, and {MAX_SEATS_IN_TURNS} can bet in turns"
            )
        elif stage.tables > most_tables:
            why = f"would need {stage.tables:,} tables, and the server has room for {max(most_tables, 0):,}"
        else:
            continue
        return Failure(code="too_many_entrants", message=f"Stage {number} {why}.")
    return None
