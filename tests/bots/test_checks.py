"""A bot's seat, which is told a round by an honest house and by dishonest ones."""

import json

import pytest

from baccarat import CheckFailed
from baccarat.bots.links import Link, read_link
from baccarat.bots.player import Player
from baccarat.bots.seat import Seat
from baccarat.fairness.draw import cards_left, draw_coup
from baccarat.fairness.shuffle import digest, hash_pledges, mix_seeds, shuffle
from baccarat.rules.bets import Rules, settle
from baccarat.rules.drawing import deal_coup
from baccarat.strategy.choosing import choose
from tests.support.process import ROOT

AUDIT = json.loads((ROOT / "tests" / "vectors" / "audit.json").read_bytes())
LIMITS = {"min_bet": 100, "max_bet": 50_000, "max_side_bet": 50_000}
YOU = {"balance": 100_000, "balance_version": 1, "stakes": {}, "revision": 0}
OTHER = "0" * 64


class Table:
    """`lies` maps a type of message to the fields that the house falsifies in it."""

    def __init__(self, kind, lies=None):
        self.rules = AUDIT["rules"] | ({"shoe": "blind"} if kind == "blind" else {})
        self.seat, self.lies, self.seq = Seat(Player(choose("flat"), 1, lambda _: None)), lies or {}, 0
        self.snapshot(shoe=None, phase="waiting")

    def snapshot(self, **fields):
        table = {"shoe": "s", "rules": self.rules, "public_key": "k", "status": "open", "you": YOU}
        return self.say("snapshot", **table | LIMITS | {"round": None, "results": [], "cards": []} | fields)

    def say(self, type, **fields):
        self.seq += 1
        self.seat.hear({"type": type, "seq": self.seq} | fields | self.lies.get(type, {}))
        return self.seat.due()

    def commit(self):
        return self.say("shoe_committed", shoe="s", rules=self.rules, commitment=AUDIT["commitment"])

    def open(self, **fields):
        (bet,) = self.say("betting_opened", shoe="s", round="r1", number=1, **LIMITS, **fields)
        return self.say("bet_accepted", round="r1", revision=1, stakes=bet["stakes"])

    def deal(self, coup, seals):
        for index, card in enumerate(coup.cards):
            self.say("card", round="r1", index=index, card=str(card), next=seals[index])
        self.say("round_settled", round="r1", winner=coup.winner)
        returned = settle("banker", 1000, coup, Rules())
        bet = {
            "spot": "banker",
            "stake": 1000,
            "returned": returned.returned,
            "commission": returned.commission,
        }
        self.say("payout", round="r1", bets=[bet])


def sealed_round(lies=None):
    table, mix = Table("sealed", lies), mix_seeds(AUDIT["player_seeds"])
    shoe, burned = shuffle(AUDIT["server_seed"], mix, 8), len(AUDIT["burn"])
    table.commit()
    table.say("pledges_closed", shoe="s", pledges_hash=hash_pledges(AUDIT["commitment"], AUDIT["pledges"]))
    burn = [{"card": card, "next": seal} for card, seal in zip(AUDIT["burn"], shoe.seals[1:], strict=False)]
    table.say("shoe_shuffled", shoe="s", mix=mix, seal=shoe.seals[0], burn=burn)
    assert table.open(seal=shoe.seals[burned]) == [{"type": "deal", "round": "r1"}]
    table.deal(deal_coup(shoe.cards, burned), shoe.seals[burned + 1 :])
    table.say("shoe_revealed", shoe="s", server_seed=AUDIT["server_seed"])
    return table.seat


def blind_round(lies=None, *, counted=True, stacked=False):
    table, round_seed, left = Table("blind", lies), "a" * 64, cards_left(8, ())
    assert table.commit() == []
    (pledge,) = table.open(seal=digest(round_seed), left=left)
    assert table.say("round_pledge_accepted", round="r1") == [{"type": "deal", "round": "r1"}]
    pledges_hash = hash_pledges(digest(round_seed), [pledge["pledge"]])
    (sent,) = table.say("betting_closed", round="r1", bets_hash=OTHER, round_pledges_hash=pledges_hash)
    table.say("round_seed_accepted", round="r1")
    seeds, missing = ([sent["seed"]], []) if counted else ([], [pledge["pledge"]])
    table.deal(draw_coup(OTHER if stacked else round_seed, seeds, left), [None] * 6)
    assert not table.seat.is_done
    table.say("draw", round="r1", round_seed=round_seed, player_seeds=seeds, missing=missing)
    return table


def test_an_honest_house_passes():
    assert sealed_round().is_done and blind_round().seat.is_done


@pytest.mark.parametrize(
    ("play", "lies", "cause"),
    [
        (sealed_round, {"card": {"card": "2H"}}, "card 1 of round 1 does not fit its seal"),
        (sealed_round, {"shoe_shuffled": {"seal": OTHER}}, "burned card"),
        (sealed_round, {"betting_opened": {"seal": OTHER}}, "seal of round 1 changed"),
        (sealed_round, {"round_settled": {"winner": "player"}}, "by the rules"),
        (sealed_round, {"payout": {"bets": []}}, "accepted the stakes"),
        (
            sealed_round,
            {"payout": {"bets": [{"spot": "banker", "stake": 1000, "returned": 1900, "commission": 50}]}},
            "not 1950",
        ),
        (sealed_round, {"shoe_revealed": {"server_seed": OTHER}}, "commitment changed"),
        (blind_round, {"betting_opened": {"left": "7" + "8" * 51}}, "left of round 1"),
        (blind_round, {"draw": {"round_seed": OTHER}}, "seal of round 1"),
        (blind_round, {"draw": {"missing": [OTHER]}}, "round_pledges_hash"),
        (blind_round, {"betting_opened": {"seal": None}}, "round 1 has no seal"),
        (blind_round, {"betting_closed": {"bets_hash": None}}, "without both its hashes"),
        (lambda _: blind_round(stacked=True), {}, "do not follow from its seeds"),
        (lambda _: blind_round(counted=False), {}, "accepted, and then left out"),
    ],
)
def test_a_lie_is_caught(play, lies, cause):
    with pytest.raises(CheckFailed, match=cause):
        play(lies)


def test_an_audit_file_is_held_to_what_was_seen():
    def check(**changes):
        mine = {"player_id": "me", "spot": "banker", "stake": 1000, "returned": 1950, "commission": 50}
        first = AUDIT["rounds"][0] | {"bets": [mine]} | changes.pop("first", {})
        sealed_round().ended[0].check_file(AUDIT | {"rounds": [first]} | changes, "me")

    check()
    check(rounds=[], ended="restored")
    for changes in (
        {"rounds": []},
        {"pledges": []},
        {"player_seeds": []},
        {"first": {"bets": []}},
        {"first": {"player": ["7H", "4C", "9H"]}},
    ):
        with pytest.raises(CheckFailed):
            check(**changes)


def test_a_seed_that_has_been_sent_is_never_pledged_again():
    table = Table("sealed")
    pledge = table.commit()
    assert table.snapshot(phase="pledging") == pledge
    (seed,) = table.say("pledges_closed", shoe="s", pledges_hash="h")
    assert digest(seed["seed"]) == pledge[0]["pledge"]
    assert table.snapshot(phase="pledging") == []
    with pytest.raises(CheckFailed, match="pledges_hash changed"):
        table.snapshot(phase="seeding", pledges_hash="another")


def test_a_locked_round_may_be_told_late_but_never_opens_again():
    table = blind_round()
    opened = {"shoe": "s", "round": "r1", "number": 1} | LIMITS
    assert table.say("betting_opened", **opened, seq=1) == []
    with pytest.raises(CheckFailed, match="opened again"):
        table.say("betting_opened", **opened)


def pledged():
    """Return a blind table whose first round holds the bot's pledge, and that pledge."""
    table = Table("blind")
    table.commit()
    (pledge,) = table.open(seal=digest(OTHER), left=cards_left(8, ()))
    table.say("round_pledge_accepted", round="r1")
    return table, pledge["pledge"]


LOCK = {"bets_hash": OTHER, "round_pledges_hash": OTHER}


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"number": 1}, "without both its hashes"),
        ({"number": 99, "seal": OTHER} | LOCK, "number of round r1 changed"),
    ],
)
def test_a_snapshot_cannot_coax_out_a_seed_before_its_round_is_locked(told, cause):
    table, _ = pledged()
    with pytest.raises(CheckFailed, match=cause):
        table.snapshot(phase="drawing", round="r1", **told)
    (seed,) = pledged()[0].snapshot(phase="drawing", round="r1", number=1, **LOCK)
    assert seed["type"] == "round_seed"


def test_a_card_before_the_lock_is_caught():
    with pytest.raises(CheckFailed, match="before its lock"):
        pledged()[0].say("card", round="r1", index=0, card="AC", next=None)


def test_a_locked_round_cannot_be_dropped_for_the_next():
    table, _ = pledged()
    table.say("betting_closed", round="r1", **LOCK)
    opened = {"shoe": "s", "round": "r2", "number": 2, "seal": OTHER, "left": cards_left(8, ())}
    with pytest.raises(CheckFailed, match="round 1 has no result"):
        table.say("betting_opened", **opened, **LIMITS)


def test_missing_pledges_cannot_be_joined_to_look_fewer():
    table, pledge = pledged()
    others = ["f" * 63 + "e", "f" * 64]
    pledges_hash = hash_pledges(digest(OTHER), [pledge, *others])
    (sent,) = table.say("betting_closed", round="r1", bets_hash=OTHER, round_pledges_hash=pledges_hash)
    table.deal(draw_coup(OTHER, [sent["seed"]], cards_left(8, ())), [None] * 6)
    draw = {"round": "r1", "round_seed": OTHER, "player_seeds": [sent["seed"]]}
    with pytest.raises(CheckFailed, match="not all different hashes"):
        table.say("draw", **draw, missing=[":".join(others)])


def test_an_opening_that_history_has_overtaken_is_only_late():
    table = Table("blind")
    table.commit()
    record = AUDIT["rounds"][0] | LOCK
    table.seat.shoe.hear_record(record)
    assert table.say("betting_opened", shoe="s", round=record["id"], number=1, **LIMITS) == []


def test_a_restore_that_voids_a_round_whose_seed_was_sent_is_told():
    table, _ = pledged()
    audit = {"rules": table.rules, "ended": "restored", "rounds": []}
    assert table.seat.shoe.check_file(audit, "me") == []
    table.say("betting_closed", round="r1", **LOCK)
    assert table.seat.shoe.check_file(audit, "me") == [1]


def test_a_bet_is_sent_again_until_it_is_answered_and_a_missed_payout_counts_once():
    table, live = Table("sealed"), {"phase": "betting", "round": "r1", "number": 1}
    bet = table.snapshot(**live)
    assert table.say("crowd") == []
    assert table.say("error", code="unavailable") == table.snapshot(**live) == bet
    stale = table.say("bet_rejected", round="r1", code="stale", you=YOU | {"revision": 4})
    assert stale == [bet[0] | {"revision": 5}]
    table.seat.hear({"type": "shoe_committed", "shoe": "next", "rules": table.rules})
    table.snapshot(shoe="next", phase="waiting")
    assert table.seat.missed_round == "r1"
    table.seat.player.id = "p0"
    table.seat.hear_missed_round(AUDIT["rounds"][0])
    table.say("payout", round="r1", bets=AUDIT["rounds"][0]["bets"][:1])
    assert (table.seat.player.hands, table.seat.player.rounds, table.seat.player.net) == (1, 1, 1710)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("http://a:1", Link("http://a:1", "", "", None)),
        ("https://a/club/", Link("https://a/club", "", "", None)),
        (" https://a/club/tables/x/screen?key=K#top", Link("https://a/club", "tables", "x", "K")),
        ("http://a/tables/tables/tables", Link("http://a/tables", "tables", "tables", None)),
        ("http://[::1]:1/tournaments/t/", Link("http://[::1]:1", "tournaments", "t", None)),
    ],
)
def test_links(text, link):
    assert read_link(text) == link
