from baccarat.actions import accounts, host_access, play, players
from baccarat.protocol.account import Credentials, NewCredentials
from baccarat.protocol.club import ClubSettings
from baccarat.store.people import chat
from baccarat.store.people.players import hash_token, holders
from baccarat.store.play import tables


def test_renames_are_announced_and_limited_for_a_minute(rig):
    ada = rig.house.guest()
    assert rig.refusal(players.rename, ada, "The Host") == "reserved_name"
    for _ in range(players.RENAMES_PER_MINUTE):
        rig.do(players.rename, ada, "Ada")
    assert rig.refusal(players.rename, ada, "Bo") == "rate_limited"
    rig.house.now += 60_000
    assert rig.do(players.rename, ada, "Bo").name == "Bo"
    assert [message.player for message in rig.heard()] == [ada.key]


def test_a_login_signs_another_device_in(rig):
    owner, _ = rig.owner()
    rig.do(accounts.set_login, owner, "home", NewCredentials(login="Ada", password="nine beats eight"))
    wrong, right = (Credentials(login="ADA", password=typed) for typed in ("eight", "nine beats eight"))
    assert rig.refusal(accounts.sign_in, None, "away", wrong) == "wrong_login"
    assert rig.player(rig.do(accounts.sign_in, None, "away", right).token).key == owner.player
    assert rig.kinds() == ["player_changed"]


def test_a_link_works_once_and_for_ten_minutes(rig):
    owner, _ = rig.owner()
    late, ends = rig.do(accounts.make_link, owner)
    assert ends == rig.house.now + 600_000
    rig.house.now = ends
    assert rig.refusal(accounts.use_link, "away", late) == "link_expired"
    link, _ = rig.do(accounts.make_link, owner)
    assert rig.player(rig.do(accounts.use_link, "away", link).token).key == owner.player
    assert rig.refusal(accounts.use_link, "away", link) == "link_expired"


def test_one_lookup_tells_every_kind_of_token_apart(rig):
    owner, browser = rig.owner()
    bot = rig.do(accounts.make_bot_token, owner, "bot").token
    host = rig.do(host_access.use_link, "home", rig.do(host_access.make_link)[0])
    links = rig.do(accounts.make_link, owner)[0], rig.do(host_access.make_link)[0]
    found = rig.house.read(holders, [hash_token(token) for token in (browser, bot, host, *links, "unknown")])
    assert [(kind, player and player.key) for kind, player, _ in found] == [
        ("browser", owner.player),
        ("bot", owner.player),
        ("host", None),
        ("device_link", None),
        ("host_link", None),
        (None, None),
    ]


def test_a_device_that_was_signed_out_can_change_nothing(rig):
    owner, token = rig.owner()
    rig.do(players.sign_out, token)
    assert (rig.kinds(), rig.player(token)) == (["player_changed"], None)
    assert rig.refusal(accounts.make_bot_token, owner, "bot") == "not_signed_in"
    assert rig.refusal(accounts.delete, owner) == "not_signed_in"


def test_deleting_an_account_takes_its_chat_off_every_screen(rig):
    (owner, token), _ = rig.owner(), rig.house.table()
    rig.play(
        play.say, rig.house.read(tables.load, "main"), ClubSettings(), rig.player(token), "home", "hello"
    )
    [said] = rig.heard()
    rig.do(accounts.delete, owner)
    changed, deleted = rig.heard()
    assert (changed.player, deleted.message.type) == (owner.player, "chat_deleted")
    assert deleted.message.id == said.message.id
    assert (rig.player(token), rig.house.read(chat.lines_at, ["main"])["main"]) == (None, [])
