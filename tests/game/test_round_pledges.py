import pytest

from baccarat.fairness.shuffle import digest
from baccarat.game.round_pledges import Pledger, RoundPledges
from tests.support.blind import code


def bettor(key, neighbours=None, others=0):
    return Pledger(key, True, 0, set() if neighbours is None else neighbours, others)


def test_a_pledge_is_one_to_an_account_and_can_be_withdrawn_until_the_lock():
    held = RoundPledges("pledges", [])
    sent = [(1, "a"), (1, "a"), (1, "b"), (2, "a"), (1, None), (1, None), (2, "a"), (1, "b"), (3, "c")]
    assert [code(held.pledge(bettor(key), pledge, 2)) for key, pledge in sent] == [
        *["accepted"] * 2,
        *["already_pledged"] * 2,
        *["accepted"] * 4,
        "pledges_full",
    ]
    assert held.pledges == {1: "b", 2: "a"}

    locked = RoundPledges("seeds", [(1, "b", None)])
    sent = [(1, "b"), (1, None), (2, "a"), (2, None)]
    assert [code(locked.pledge(bettor(key), pledge, 2)) for key, pledge in sent] == [
        "accepted",
        *["wrong_phase"] * 3,
    ]
    assert not locked.changed


@pytest.mark.parametrize(
    ("taking", "answers"),
    [
        ("pledges", ["wrong_phase", "wrong_phase", "wrong_phase", "accepted"]),
        ("seeds", ["no_such_pledge", "no_such_pledge", "accepted", "accepted"]),
        (None, ["wrong_phase", "wrong_phase", "wrong_phase", "accepted"]),
    ],
)
def test_a_seed_is_taken_only_from_its_pledger_between_the_lock_and_the_draw(taking, answers):
    held = RoundPledges(taking, [(1, digest("one"), None), (2, digest("two"), "two")])
    sent = [(2, "one"), (1, "three"), (1, "one"), (2, "two")]
    assert [code(held.seed(*one)) for one in sent] == answers
    assert held.has_every_seed is (taking == "seeds")


@pytest.mark.parametrize(("others", "places"), [(0, 256), (1, 255), (10, 246), (64, 192), (5000, 192)])
def test_a_party_takes_the_places_that_other_addresses_leave(others, places):
    held, party = RoundPledges("pledges", []), set()
    for key in range(300):
        held.pledge(bettor(key, party, others), str(key), 256)
    assert len(held.pledges) == places
    for key in range(1000, 1000 + 256 - places):
        assert held.pledge(bettor(key, others=300), str(key), 256) is None


def test_no_place_is_kept_for_a_player_who_has_one():
    held, party = RoundPledges("pledges", [(1000, "far", None)]), set()
    for key in range(300):
        held.pledge(bettor(key, party, others=1), str(key), 256)
    assert len(held.pledges) == 256
