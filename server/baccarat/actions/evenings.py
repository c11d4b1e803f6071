"""An evening runs from cleared standings to a podium.

The tables' rows are locked before the players', which is the order that a dealer takes them in.
"""

from baccarat.actions.transaction import Transaction, committed
from baccarat.game import stacks
from baccarat.game.podium import podium_of
from baccarat.protocol.parts import Evening, Standing
from baccarat.store.db import leases, meta
from baccarat.store.host import club, evenings, past_evenings
from baccarat.store.money.ledger import Entries, lock_wallets
from baccarat.store.people.players import person
from baccarat.store.queries import standings


@committed
def start(tx: Transaction, keep_balances: bool = False) -> Evening:
    """Bring everyone to the starting balance, unless told not to. A bet in play counts in the new evening."""
    leases.cluster_lock(tx.connection)
    tx.change_all_tables()
    wallets = lock_wallets(tx.connection, evenings.people(tx.connection))
    if keep_balances:
        tx.log("new_evening", keep_balances=True)
    else:
        stack, down = club.load(tx.connection).starting_balance, evenings.chips_down(tx.connection)
        entries = Entries("new_evening", tx.now)
        for player, wallet in wallets.items():
            if change := stacks.new_evening(wallet.balance, down.get(player, 0), stack):
                entries.issue(wallet, change)
        entries.post(tx.connection)
        tx.log("new_evening", stack=stack)
    last = meta.evening(tx.connection)
    if results := evenings.results(tx.connection, last):
        past_evenings.add(tx.connection, last.started_at, last.ended_at or tx.now, results)
    standings.clear(tx.connection)
    evening = Evening(started_at=tx.now)
    meta.put_evening(tx.connection, evening)
    return evening


@committed
def set_ended(tx: Transaction, ended: bool) -> Evening:
    """Fix the podium as the standings are now, or take it down again. Tables deal on either way."""
    leases.cluster_lock(tx.connection)
    evening = meta.evening(tx.connection)
    if ended == (evening.ended_at is not None):
        return evening
    tx.change_all_tables()
    final = evenings.results(tx.connection, evening) if ended else []
    evenings.save_final(tx.connection, final)
    podium = podium_of(evenings.with_names(tx.connection, final, {}))
    evening = Evening(started_at=evening.started_at, ended_at=tx.now if ended else None, podium=podium)
    meta.put_evening(tx.connection, evening)
    tx.log("end_evening" if ended else "resume_evening")
    return evening


def rename_on_podium(tx: Transaction, player_id: str, name: str) -> None:
    """An empty name is that of a deleted account."""
    evening = meta.evening(tx.connection)
    podium = [
        one.model_copy(update={"player": person(player_id, name, one.player.colour if name else None)})
        if one.player.id == player_id
        else one
        for one in evening.podium
    ]
    _replace_podium(tx, evening, podium)


def ban_from_podium(tx: Transaction, player_id: str, banned: bool) -> None:
    """Move the others up, or back down when a ban is lifted."""
    evening = meta.evening(tx.connection)
    if evening.ended_at is not None:
        final = evenings.results(tx.connection, evening)
        _replace_podium(
            tx, evening, podium_of(evenings.with_names(tx.connection, final, {player_id: banned}))
        )


def _replace_podium(tx: Transaction, evening: Evening, podium: list[Standing]) -> None:
    if podium != evening.podium:
        tx.change_all_tables()
        meta.put_evening(tx.connection, evening.model_copy(update={"podium": podium}))
