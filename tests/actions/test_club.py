"""The club's settings, and evenings that keep balances and standings."""

import pytest

from baccarat.actions import club, evenings, moderation, play, players
from baccarat.config import Config
from baccarat.errors import Refused
from baccarat.protocol.club import ClubEdit
from baccarat.protocol.console import PlayerEdit
from baccarat.store.host import club as stored
from baccarat.store.host import host_log, past_evenings
from baccarat.store.play import tables
from baccarat.store.queries import standings


def log(house):
    return [(line.action, line.details) for line in house.read(host_log.page, None, None, 50).items]


def test_the_later_change_wins_whether_it_is_the_files_or_the_consoles(rig):
    def start(**keys):
        rig.house.write(club.apply_config, Config(**keys), rig.house.now)
        settings = rig.house.read(stored.load)
        return settings.name, settings.starting_balance, settings.fresh_stacks

    assert start(club_name="Nines", starting_balance=50) == ("Nines", 5000, None)
    assert log(rig.house) == []
    rig.do(club.edit, ClubEdit(starting_balance=700, fresh_stacks=2))
    assert start(club_name="Nines", starting_balance=50) == ("Nines", 700, 2)
    assert start(club_name="Eights", starting_balance=50) == ("Eights", 700, 2)
    assert start(club_name="Eights", starting_balance=60) == ("Eights", 6000, 2)
    assert log(rig.house)[0] == ("edit_club", {"starting_balance": 6000})
    assert rig.do(players.create_guest, "home", "Ada").player.balance == 6000


def test_the_log_repeats_neither_blocked_words_nor_an_announcement(rig):
    order = ClubEdit(blocked_words=[" rat ", "rat", ""], announcement="Last  shoe")
    settings = rig.do(club.edit, order)
    assert (settings.blocked_words, settings.announcement) == (["rat"], "Last shoe")
    rig.do(club.edit, order)
    assert log(rig.house) == [("edit_club", {"blocked_words": 1}), ("announce", {})]
    for wrong in ({"slow_mode_seconds": -1}, {"name": "x" * 61}, {"blocked_words": ["*"]}, {"name": "\0"}):
        assert rig.refusal(club.edit, ClubEdit(**wrong)) == "invalid_setting"


def test_the_filters_hold_for_names_and_chat(rig):
    ada, _ = rig.house.guest(), rig.house.table()
    settings = rig.do(club.edit, ClubEdit(blocked_words=["rat"], links_in_chat=False, slow_mode_seconds=30))
    assert rig.refusal(players.create_guest, "home", "R4t") == "blocked_word"
    assert rig.refusal(players.rename, ada, "r a t") == "blocked_word"

    def say(text):
        try:
            return rig.play(play.say, rig.house.read(tables.load, "main"), settings, ada, "home", text)
        except Refused as refusal:
            return refusal.code

    assert [say(text) for text in ("RAT", "x.com", "hello", "again")] == [
        "blocked_word",
        "no_links",
        [],
        "slow_mode",
    ]
    rig.house.now += 30_000
    assert say("again") == []


def test_fresh_stacks_are_counted_for_each_evening(rig):
    ada = rig.house.guest(chips=0)

    def ask(stack, most):
        rig.do(club.edit, ClubEdit(starting_balance=stack, fresh_stacks=most))
        return [refusal.code for refusal in rig.play(play.fresh_stack, ada.key, "home", 1_000_000)]

    assert [ask(100, 0), ask(100, 1), ask(200, 1)] == [["no_fresh_stacks"], [], ["no_fresh_stacks"]]
    rig.do(evenings.start, True)
    assert [ask(200, 1), ask(300, 1), ask(300, None)] == [[], ["no_fresh_stacks"], []]
    assert rig.house.balance(ada) == 300


@pytest.mark.parametrize("ended", [False, True])
def test_a_new_evening_may_keep_balances_and_always_keeps_the_standings(rig, ended):
    house = rig.house
    ada, bo, cy, table = house.guest(chips=5000), house.guest(), house.guest(), house.table(max_bet=5000)

    def play_round(*stakes):
        table.until("betting_opened")
        for player, stake in stakes:
            table.bet(player, {"tie": stake})
        table.until("round_settled")

    play_round((ada, 100), (bo, 200))
    final = house.read(standings.of_evening)
    if ended:
        rig.do(evenings.set_ended, True)
        play_round((cy, 100))
    table.until("betting_opened")
    table.bet(ada, {"banker": 200_000})
    balances = [house.balance(player) for player in (ada, bo, cy)]
    rig.do(evenings.start, True)
    assert [house.balance(player) for player in (ada, bo, cy)] == balances
    assert house.read(standings.of_evening) == []
    rig.do(evenings.start, True)

    def past(player, is_host=False):
        return house.read(past_evenings.page, player and player.id, is_host, None, 10).items

    [evening] = past(bo)
    assert [(one.player, one.net) for one in evening.best] == [(one.player, one.net) for one in final]
    assert (evening.you.player.id, past(cy), len(past(None, True))) == (bo.id, [], 1)
    with pytest.raises(Refused, match="no such evening"):
        house.read(past_evenings.standings, int(evening.id), cy.id, False)
    rig.do(moderation.edit_player, ada.id, PlayerEdit(banned=True))
    rig.do(moderation.edit_player, bo.id, PlayerEdit(name="Bo"))
    assert [(one.rank, one.player.name) for one in past(bo)[0].best] == [(1, "Bo")]
