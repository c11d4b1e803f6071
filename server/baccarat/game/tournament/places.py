"""Forfeits, cuts, play-offs and ranks."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from baccarat.game.tournament.heat import Heat
from baccarat.protocol.tournaments import MAX_PLAYOFF_HANDS

# A player who can still meet the minimum has lasted longer than any hand.
STILL_IN = 1000


class Place(NamedTuple):
    """A player at one table. `chips` is what they had when the last hand was settled.

    `lasted` is the hand that they went out on. `playoff` counts the hands of a play-off that they
    earned. They are `playing` until they are out, or a play-off goes on without them.
    """

    player: int
    seat: int
    chips: int
    lasted: int = STILL_IN
    playoff: int = 0
    playing: bool = True
    missed_cut: bool = False

    @property
    def out(self) -> bool:
        return self.lasted != STILL_IN or bool(self.missed_cut)

    @property
    def merit(self) -> tuple[int, int, int]:
        """Within a stage, the greater merit has the better rank."""
        return self.playoff, self.lasted, self.chips


def ranked(places: Iterable[Place]) -> list[tuple[int, Place]]:
    """Return one stage's places with their ranks, best first. Equals share a rank, and are listed by seat."""
    listed: list[tuple[int, Place]] = []
    for count, place in enumerate(sorted(places, key=lambda one: (one.merit, -one.seat), reverse=True), 1):
        tied = listed and listed[-1][1].merit == place.merit
        listed.append((listed[-1][0] if tied else count, place))
    return listed


def cut(places: Iterable[Place], advance: int | None) -> int | None:
    """Return the chips of the last place that goes on, or of the lead in the last stage."""
    chips = sorted((place.chips for place in places if place.playing), reverse=True)[: advance or 1]
    return chips[-1] if chips else None


def goes_on(place: Place, cut_chips: int | None) -> bool:
    return bool(place.playing) and cut_chips is not None and place.chips >= cut_chips


def forfeiting(places: Iterable[Place], staked: Iterable[int]) -> list[int]:
    """Return the players who forfeit the minimum, given those who have a stake."""
    safe = set(staked)
    return [place.player for place in places if place.playing and place.player not in safe]


def after_hand(
    places: Sequence[Place], chips: Mapping[int, int], heat: Heat, min_bet: int, barred: Container[int] = ()
) -> tuple[list[Place], bool]:
    """Return the places once `heat.hand` has left its players with `chips`, and whether the heat is over.

    Those who are `barred` from betting go out on this hand, whatever chips they have.
    """

    def paid(place: Place) -> Place:
        left = chips[place.player]
        if left < min_bet or place.player in barred:
            return place._replace(chips=left, lasted=heat.hand, playing=False)
        return place._replace(chips=left)

    places = [paid(place) if place.playing else place for place in places]
    line = cut(places, heat.advance)
    if line is None or heat.hand < heat.hands:
        return places, line is None
    best = {place.player for place in places if goes_on(place, line)}
    if heat.advance is not None:
        return [
            place._replace(playing=False, missed_cut=True)
            if place.playing and place.player not in best
            else place
            for place in places
        ], True
    if len(best) == 1 or heat.hand >= heat.hands + MAX_PLAYOFF_HANDS:
        return places, True
    return [
        place._replace(playoff=place.playoff + 1) if place.player in best else place._replace(playing=False)
        for place in places
    ], False


def in_turn_order(places: Iterable[Place], button: int) -> list[Place]:
    """Return those who are playing, from the first seat after `button` round the table."""
    return sorted(
        (place for place in places if place.playing), key=lambda one: (one.seat <= button, one.seat)
    )
