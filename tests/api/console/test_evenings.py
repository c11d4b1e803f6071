from sqlalchemy import delete, update

from baccarat.actions import moderation
from baccarat.actions.evenings import set_ended, start
from baccarat.protocol.console import PlayerEdit
from baccarat.store.db import meta, schema
from baccarat.store.host import evenings
from baccarat.store.queries import standings
from tests.support.rig import act, rig_on


def with_results(house, nets):
    guests = [house.guest() for _ in nets]
    with house.database.writing() as connection:
        for guest, net in zip(guests, nets, strict=True):
            row = update(schema.wallets).where(schema.wallets.c.player == guest.key)
            connection.execute(row.values(evening_net=net, evening_rounds=1))
    return guests


def ban(house, guest, banned=True):
    """Return whether every table was told to read the podium again."""
    with rig_on(house) as rig:
        rig.do(moderation.edit_player, guest.id, PlayerEdit(banned=banned))
        return "edited" in rig.kinds()


def podium(house):
    return [one.player.id for one in house.read(meta.evening).podium]


def play(table, guest):
    table.until("betting_opened")
    table.bet(guest, {"tie": 100})
    table.until("round_settled")


def test_the_podium_holds_everyone_who_ties_for_a_step(house):
    guests = with_results(house, [900, 800] + [700] * 12 + [600])
    act(house, set_ended, True)
    assert podium(house) == [guest.id for guest in guests[:14]]


def test_a_ban_moves_the_rest_up_and_lifting_it_undoes_that(house):
    guests = with_results(house, range(1200, 0, -100))
    ids = [guest.id for guest in guests]
    assert not ban(house, guests[1])
    act(house, set_ended, True)
    assert podium(house) == ids[:1] + ids[2:11]
    assert ban(house, guests[0])
    assert podium(house) == ids[2:]
    assert ban(house, guests[0], False)
    assert ban(house, guests[1], False)
    assert podium(house) == ids[:10]
    assert not ban(house, guests[11])


def test_a_ban_reaches_a_podium_stored_without_its_final_results(house):
    first, second = with_results(house, [200, 100])
    act(house, set_ended, True)
    with house.database.writing() as connection:
        connection.execute(delete(schema.meta).where(schema.meta.c.name == "final_results"))
    ban(house, first)
    assert podium(house) == [second.id]
    ban(house, first, False)
    assert podium(house) == [first.id, second.id]


def test_standings_are_final_under_the_podium_and_start_again_with_an_evening(house):
    table, guest = house.table(), house.guest()

    def rounds():
        found = house.read(standings.at_table, "main")
        return [[one.rounds for one in span] for span in (found.shoe, found.evening)]

    play(table, guest)
    act(house, set_ended, True)
    play(table, guest)
    assert rounds() == [[2], [1]]
    act(house, set_ended, False)
    assert rounds() == [[2], [2]]
    act(house, start)
    assert rounds() == [[], []]
    play(table, guest)
    assert rounds() == [[1], [1]]


def test_everyone_has_a_rank_and_it_is_final_once_the_evening_ends(house):
    guests = with_results(house, [900, 900, *range(800, -400, -100)])
    ranks = [1, 1, *range(3, 15)]
    assert [one.rank for one in house.read(evenings.ranked).values()] == ranks
    act(house, set_ended, True)
    with_results(house, [5000])
    final = house.read(evenings.ranked)
    assert [final[guest.id].rank for guest in guests] == ranks and len(final) == 14
    ban(house, guests[0])
    assert house.read(evenings.ranked)[guests[-1].id].rank == 13
