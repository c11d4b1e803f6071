from baccarat.config import TableSettings
from baccarat.game.facts import TableRecord
from baccarat.game.state import RoundState, ShoeState, TableState, Terms
from baccarat.game.viewing import PlayerViews, ServerFacts, TableView
from baccarat.protocol.club import Club
from baccarat.protocol.parts import Evening, Paid, Person
from baccarat.protocol.socket import You

SETTINGS = TableSettings(id="main", min_bet=5, betting_seconds=20)
BETTING = TableState(
    phase="betting",
    due_at=50_000,
    terms=Terms.of(SETTINGS).model_copy(update={"min_bet": 100}),
    shoe=ShoeState(id="shoe", commitment="c", rules=SETTINGS.rules),
    round=RoundState(id="round", number=1, seal="s", last_hand=False),
)
YOU = You.model_construct(
    player=Person(id="a", name="Ada", tag="A"),
    stakes={"player": 100},
    revision=2,
    pledge="p",
    last_payout=None,
)


def view(state=BETTING, code=None):
    table = TableRecord("main", 0, SETTINGS, "open", code, True, None, None, 0, state.model_dump_json())
    return TableView(table, Evening(started_at=0))


def snapshot(view, now):
    return view.snapshot(now, [], ServerFacts("key", Club(), False))


def test_a_round_keeps_its_terms_when_the_settings_change():
    assert view().info().min_bet == 100
    assert view(TableState()).info().min_bet == 500


def test_a_private_table_needs_its_key_and_never_shows_it():
    private = view(code="sesame")
    assert [private.admits(key) for key in ("sesame", "other", None, "\ud800")] == [True, False, False, False]
    assert view().admits(None)
    assert snapshot(private, 0).private
    assert "sesame" not in snapshot(private, 0).model_dump_json() + private.info().model_dump_json()


def test_a_clock_that_was_set_back_does_not_lengthen_the_window():
    assert snapshot(view(), 40_000).closes_at == 50_000
    assert snapshot(view(), 1000).closes_at == 21_000
    assert snapshot(view(TableState()), 1000).closes_at is None


def test_a_player_sees_only_stakes_and_pledges_of_the_round_and_shoe_shown():
    def own(shoe, round_id):
        you = view().own_parts(PlayerViews(shoe, round_id, {7: YOU}))[7]
        return you.stakes, you.revision, you.pledge

    assert own("shoe", "round") == ({"player": 100}, 2, "p")
    assert own("shoe", "next") == ({}, 0, "p")
    assert own("next", "next") == ({}, 0, None)


def test_a_payout_is_early_until_its_result_is_shown():
    paid = YOU.model_copy(update={"last_payout": Paid.model_construct(round="round")})
    assert view().paid_early([YOU, paid])
    assert not view().paid_early([YOU])
    assert not view(BETTING.model_copy(update={"phase": "result"})).paid_early([paid])
