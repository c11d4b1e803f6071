"""Who is shown when an evening ends."""

from collections.abc import Mapping

from baccarat.protocol.api import MAX_STANDINGS, RankedStanding
from baccarat.protocol.parts import Person, Standing

PODIUM_PLACES = 3
MAX_ON_PODIUM = 300

# A result is a player's id, their net and their count of rounds.
Result = tuple[str, int, int]


def results_of(ranked: list[Standing]) -> list[Result]:
    return [(one.player.id, one.net, one.rounds) for one in ranked]


def standings_of(final: list[Result], eligible: Mapping[str, Person]) -> list[Standing]:
    return [
        Standing(player=eligible[player], net=net, rounds=rounds)
        for player, net, rounds in final
        if player in eligible
    ]


def with_ranks(standings: list[Standing]) -> list[RankedStanding]:
    ranks: dict[int, int] = {}
    return [
        RankedStanding(**dict(one), rank=ranks.setdefault(one.net, place))
        for place, one in enumerate(standings, 1)
    ]


def podium_of(ranked: list[Standing]) -> list[Standing]:
    """Return the best players, and all who tie with them for a place on the podium."""
    tied = [one for one in ranked[MAX_STANDINGS:MAX_ON_PODIUM] if one.net == ranked[PODIUM_PLACES - 1].net]
    return ranked[:MAX_STANDINGS] + tied
