"""Who is shown when an evening ends."""

from collections.abc import Mapping

from baccarat.protocol.api import MAX_STANDINGS
from baccarat.protocol.parts import Person, Standing

PODIUM_PLACES = 3
MAX_ON_PODIUM = 300

# A result is a player's id, their net and their count of rounds.
Result = tuple[str, int, int]


def results_of(ranked: list[Standing]) -> list[Result]:
    return [(one.player.id, one.net, one.rounds) for one in ranked]


def podium_of(final: list[Result], eligible: Mapping[str, Person]) -> list[Standing]:
    """Return the best of the eligible players, and all who tie with them for a place on the podium."""
    ranked = [
        Standing(player=eligible[player], net=net, rounds=rounds)
        for player, net, rounds in final
        if player in eligible
    ]
    tied = [one for one in ranked[MAX_STANDINGS:MAX_ON_PODIUM] if one.net == ranked[PODIUM_PLACES - 1].net]
    return ranked[:MAX_STANDINGS] + tied
