from baccarat.actions import evenings, moderation, screens, tables
from baccarat.game.stacks import MAX_BALANCE_BY_GRANT
from baccarat.protocol.console import NewTable, PlayerEdit, ScreenSecrets, TableEdit
from baccarat.store.host import host_log
from baccarat.store.play.tables import load


def logged(rig):
    """The log's lines that were announced since the last look."""
    return [one.message.entry.action for one in rig.heard() if hasattr(one, "message")]


def test_a_new_table_gets_a_free_id_and_is_waited_for(rig):
    order = NewTable(setup={"name": "Zoë's Café"}, private=True)
    first, second = rig.do(tables.create, order), rig.do(tables.create, order)
    assert [first.id, second.id] == rig.waited_for == ["zoes-cafe", "zoes-cafe-2"]
    assert (len(first.code), first.code == second.code) == (10, False)
    assert [message.table for message in rig.heard()] == [first.id] * 2 + [second.id] * 2
    assert rig.refusal(tables.create, NewTable(id="ZOES-CAFE")) == "id_taken"
    assert rig.refusal(tables.create, NewTable(setup={"name": "\u2800"})) == "invalid_setting"


def test_an_edit_logs_each_change_and_a_repeat_logs_nothing(rig):
    rig.house.table()
    order = TableEdit(status="paused", private=True, locked=True)
    edited = rig.do(tables.edit, "main", order)
    assert (edited, edited.locked_at) == (rig.house.read(load, "main"), rig.house.now)
    assert logged(rig) == ["pause_table", "make_private", "lock_table"]
    assert rig.do(tables.edit, "main", order) == edited
    assert (rig.heard(), rig.waited_for) == ([], ["main"])
    first = rig.house.read(host_log.page, None, None, 2)
    rest = rig.house.read(host_log.page, None, int(first.next), 2)
    assert [line.action for line in first.items + rest.items] == ["lock_table", "make_private", "pause_table"]
    assert rest.next is None


def test_only_a_live_shoe_can_be_ended_and_only_a_private_table_has_a_code(rig):
    table = rig.house.table()
    assert rig.refusal(tables.change_code, "main") == "not_private"
    assert rig.refusal(tables.end_shoe, "main") == "no_shoe"
    shoe = table.until("shoe_committed").shoe
    assert [rig.do(tables.end_shoe, "main").end_shoe for _ in range(2)] == [shoe, shoe]
    assert logged(rig) == ["end_shoe"]


def test_a_paired_or_linked_screen_follows_a_new_code_until_it_is_unpaired(rig):
    rig.do(tables.create, NewTable(id="back", private=True))
    paired = ScreenSecrets(table="back", own="a" * 32, given="")
    linked = ScreenSecrets(table="back", own="b" * 32, given=rig.do(screens.link_secret, "back"))
    outside = rig.do(screens.admit, paired, False)
    assert (outside.admitted, outside.key) == (False, None)
    assert rig.do(screens.admit, paired.model_copy(update={"table": "none"}), True) == outside
    assert rig.refusal(screens.pair, "back", "O0") == "invalid_screen_code"
    rig.do(screens.pair, "back", " ".join(outside.code.lower()))
    key = rig.do(tables.change_code, "back").code
    assert [rig.do(screens.admit, shown, False).key for shown in (paired, linked)] == [key, key]
    rig.do(screens.unpair_all, "back")
    assert [rig.do(screens.admit, shown, False).key for shown in (paired, linked)] == [None, None]
    assert logged(rig) == ["pair_screen", "change_code", "unpair_screens"]


def test_a_grant_is_announced_and_bounded(rig):
    ada = rig.house.guest()
    assert rig.do(moderation.grant_chips, ada.id, 500).balance == 100_500
    moved, line = rig.heard()
    assert (moved.player, moved.balance, line.message.entry.action) == (ada.key, 100_500, "grant")
    assert rig.refusal(moderation.grant_chips, ada.id, MAX_BALANCE_BY_GRANT - 100_499) == "balance_too_large"
    assert rig.refusal(moderation.grant_chips, "nobody", 500) == "not_found"


def test_a_bet_in_play_is_part_of_a_new_evenings_stack(rig):
    ada, bo, table = rig.house.guest(chips=5000), rig.house.guest(chips=1), rig.house.table(max_bet=5000)
    table.until("betting_opened")
    table.bet(ada, {"banker": 100_100})
    assert rig.refusal(evenings.start) == "chips_in_play"
    table.bet(ada, {"banker": 30_000}, revision=2)
    assert rig.do(evenings.start).started_at == rig.house.now
    assert (rig.house.balance(ada), rig.house.balance(bo)) == (70_000, 100_000)
    assert (logged(rig), rig.waited_for) == (["new_evening"], [None])


def test_a_ban_takes_a_player_off_the_podium_at_every_table(rig):
    ada, table = rig.house.guest(), rig.house.table()
    table.until("betting_opened")
    table.bet(ada, {"banker": 1000})
    table.until("round_settled")
    assert [one.player.id for one in rig.do(evenings.set_ended, True).podium] == [ada.id]
    rig.do(moderation.edit_player, ada.id, PlayerEdit(banned=True))
    assert rig.do(evenings.set_ended, True).podium == []
    assert (logged(rig), rig.waited_for) == (["end_evening", "ban"], [None, None])
