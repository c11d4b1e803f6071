import pytest

from baccarat.game.pledges import judge_pledge, judge_seed

ADA, BO = 1, 2
OWNERS = {"a": ADA}


def code(refusal):
    return refusal and refusal.code


@pytest.mark.parametrize(
    ("pledge", "player", "taking", "places", "answer"),
    [
        ("b", BO, "pledges", 2, None),
        ("a", ADA, None, 1, None),
        ("b", ADA, "seeds", 1, "wrong_phase"),
        ("b", ADA, "pledges", 1, "already_pledged"),
        ("a", BO, "pledges", 1, "already_pledged"),
        ("b", BO, "pledges", 1, "pledges_full"),
    ],
)
def test_a_pledge_is_judged(pledge, player, taking, places, answer):
    assert code(judge_pledge(pledge, player, taking, OWNERS, player == ADA, places, 0)) == answer


@pytest.mark.parametrize(
    ("places", "reached"), [*((small, small) for small in range(1, 17)), (17, 16), (24, 18), (512, 384)]
)
def test_one_address_fills_a_short_list_and_three_quarters_of_a_long_one(places, reached):
    owners = {}
    for player in range(places + 1):
        if judge_pledge(str(player), player, "pledges", owners, False, places, len(owners)) is None:
            owners[str(player)] = player
    assert len(owners) == reached


@pytest.mark.parametrize(
    ("pledge", "player", "taking", "seeded", "answer"),
    [
        ("a", ADA, "seeds", (), None),
        ("a", ADA, None, ("a",), None),
        ("a", ADA, "pledges", (), "wrong_phase"),
        ("a", ADA, None, (), "wrong_phase"),
        ("a", BO, "seeds", ("a",), "no_such_pledge"),
        ("b", ADA, "seeds", (), "no_such_pledge"),
    ],
)
def test_a_seed_is_judged(pledge, player, taking, seeded, answer):
    assert code(judge_seed(pledge, player, taking, OWNERS, seeded)) == answer
