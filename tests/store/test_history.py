from baccarat.actions import club, evenings, moderation
from baccarat.protocol.club import ClubEdit
from baccarat.store.people import players
from baccarat.store.queries import history
from tests.support.rig import act


def play(table, player=None):
    table.until("betting_opened")
    if player:
        table.bet(player, {"banker": 300, "tie": 100})
    return table.until("round_settled").round


def walk(read, between):
    seen, before = [], None
    while True:
        page = read(before)
        seen += [item.id for item in page.items]
        if page.next is None:
            return seen
        before = int(page.next)
        between()


def test_pages_neither_skip_nor_repeat_while_rounds_are_added(house):
    table, other, player = house.table(), house.table("other"), house.guest()
    other.until("betting_opened")
    other.bet(player, {"player": 100})
    here = [play(table, player if number % 3 else None) for number in range(6)]
    # Opened first and paid last, so it is the newest of the player's own.
    mine = [*(round for number, round in enumerate(here) if number % 3), other.until("round_settled").round]

    def play_on():
        here.append(play(table, player))

    assert walk(lambda before: house.read(history.own_rounds, player, before, 2), play_on) == mine[::-1]
    expected = here[::-1]
    assert walk(lambda before: house.read(history.table_rounds, "main", None, before, 4), play_on) == expected


def test_a_round_is_in_no_history_until_its_last_card_is_shown(house):
    table, player, stranger = house.table(), house.guest(), house.guest()
    round = table.until("betting_opened").round
    table.bet(player, {"banker": 300})
    while table.state.phase != "result":
        assert house.read(history.shoe_of_round, round) is None
        assert house.read(history.table_rounds, "main", player, None, 50).items == []
        assert house.read(history.shoe_detail, table.state.shoe.id, None).results == ()
        table.play(table.due())

    (mine,) = house.read(history.table_rounds, "main", player, None, 50).items
    assert [(bet.player_id, bet.spot, bet.stake) for bet in mine.bets] == [(player.id, "banker", 300)]
    assert (mine.you.balance_after, mine.you.net) == (house.balance(player), house.balance(player) - 100_000)
    assert house.read(history.table_rounds, "main", stranger, None, 50).items[0].bets == []
    detail = house.read(history.round_detail, round, None)
    assert detail.bets == mine.bets
    assert [card.card for card in detail.cards] == [
        event.card for event in table.events if event.type == "card"
    ]


def test_a_players_lines_add_up_on_every_page_though_chips_are_in_play(house):
    table, other, player = house.table(), house.table("other"), house.guest()
    house.write(players.give_fresh_stack, player.key, 200_000, 150_000, house.now)
    other.until("betting_opened")
    other.bet(player, {"player": 700})
    act(house, moderation.grant_chips, player.id, 5000)
    play(table, player)
    act(house, club.edit, ClubEdit(starting_balance=30_000))
    act(house, evenings.start)
    other.until("round_settled")
    table.until("betting_opened")
    table.bet(player, {"tie": 100})

    for limit in (1, 2, 50):
        lines, place = [], None
        while (page := house.read(history.own_lines, player, place, limit)).next:
            lines, place = lines + page.items, history.Place.of(page.next)
        lines = (lines + page.items)[::-1]
        assert [line.kind for line in lines] == [
            "welcome",
            "fresh_stack",
            "grant",
            "round",
            "new_evening",
            "round",
        ]
        assert [line.in_play for line in lines] == [0, 0, 700, 700, 700, 0]
        assert [line.change for line in lines[:3]] == [100_000, 50_000, 5000]
        assert sum(line.change for line in lines[:5]) == 30_000
        assert sum(line.change for line in lines) == lines[-1].balance_after == house.balance(player) + 100
    rounds = house.read(history.own_rounds, player, None, 50).items
    assert [line.round for line in lines if line.round] == rounds[::-1]
