"""What the host does to one player. A moderator may also mute, ban, rename, and delete a line of chat."""

from baccarat.actions import evenings
from baccarat.actions.accounts import erase
from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit, committed
from baccarat.bus.messages import ChipsMoved, PlayerChanged
from baccarat.errors import Refused
from baccarat.game import stacks, text_filter
from baccarat.game.user_text import clean_name
from baccarat.protocol.console import HostedPlayer, PlayerEdit
from baccarat.protocol.parts import Role
from baccarat.store.db import leases
from baccarat.store.host import club, grants, host_log, player_control
from baccarat.store.money.ledger import Entries, Wallet
from baccarat.store.people import accounts, chat, players


async def edit_player(
    services: Services, player_id: str, order: PlayerEdit, by: Role = "host"
) -> HostedPlayer:
    """A ban leaves bets that are already placed to be settled like any other."""
    name = None if order.name is None else clean_name(order.name)
    if name is not None:
        text_filter.check_name(name, (await services.store.read(club.load)).blocked_words)

    def work(tx: Transaction) -> HostedPlayer:
        leases.cluster_lock(tx.connection)
        key = player_control.key_of(tx.connection, player_id)
        before = player_control.load(tx.connection, key)
        tx.announce(PlayerChanged(player=key))

        def change(action: host_log.Action, **columns: object) -> None:
            players.change(tx.connection, key, **columns)
            tx.log(action, None, key, by=by)

        # The tables are locked before the player, which is the order that a dealer locks them in.
        if order.banned is not None:
            evenings.ban_from_podium(tx, player_id, order.banned)
        if order.banned:
            tx.announce_deleted(chat.forget(tx.connection, key))
        new_name = None if name == before.name else name
        if new_name:
            # Any table may show the name, in its chat, its crowd or its standings.
            tx.change_all_tables()
            evenings.rename_on_podium(tx, player_id, new_name)
        player_control.lock(tx.connection, player_id)
        # The name changes first, so that no line of this edit is announced with the old one.
        if new_name:
            change("rename", name=new_name)
        if order.muted not in (None, before.muted):
            change("mute" if order.muted else "unmute", muted=order.muted)
        if order.banned not in (None, before.banned):
            change("ban" if order.banned else "unban", banned=order.banned)
        return player_control.load(tx.connection, key)

    return await commit(services, work)


@committed
def delete_chat_line(tx: Transaction, table: str, line: int, by: Role = "host") -> None:
    """The log says whose line it was, and does not repeat it."""
    deleted, author = chat.remove(tx.connection, table, line)
    tx.announce_deleted([deleted])
    tx.log("delete_chat", table, author, by=by)


@committed
def make_recovery_link(tx: Transaction, player_id: str) -> tuple[str, int]:
    """Return the token of a link that signs the player in, and the time at which it ends."""
    key = player_control.lock(tx.connection, player_id).player
    players.change(tx.connection, key, recovered_at=tx.now)
    tx.log("recovery_link", None, key)
    return accounts.new_link(tx.connection, key, tx.now, to_recover=True)


@committed
def delete_player(tx: Transaction, player_id: str) -> None:
    leases.cluster_lock(tx.connection)
    key = player_control.key_of(tx.connection, player_id)
    erase(tx, key)
    tx.log("delete_player", None, key)


@committed
def grant_chips(tx: Transaction, player_id: str, amount: int, key: str | None = None) -> HostedPlayer:
    """A grant whose `key` has been used for this player gives nothing more."""
    wallet = player_control.lock(tx.connection, player_id)
    given = None if key is None else grants.use_key(tx.connection, wallet.player, key, amount)
    if given == amount:
        return _move_chips(tx, wallet, 0)
    if given is not None:
        raise Refused("key_reused", "That Idempotency-Key has been used for a grant of another amount.", 409)
    stacks.check_grant(wallet.balance, amount)
    tx.log("grant", None, wallet.player, amount=amount)
    return _move_chips(tx, wallet, amount)


@committed
def take_back_grant(tx: Transaction, line: int) -> HostedPlayer:
    """Chips that the player has lost, or has on a table, are not taken."""
    player_id, given = grants.find(tx.connection, line)
    wallet = player_control.lock(tx.connection, player_id)
    if str(line) in grants.taken_back(tx.connection, wallet.player):
        raise Refused("already_taken_back", "That grant has been taken back already.", 409)
    amount = min(given, wallet.balance)
    tx.log("take_back_grant", None, wallet.player, grant=str(line), amount=amount)
    return _move_chips(tx, wallet, -amount)


def _move_chips(tx: Transaction, wallet: Wallet, amount: int) -> HostedPlayer:
    if amount:
        entries = Entries("grant", tx.now)
        entries.issue(wallet, amount)
        entries.post(tx.connection)
    tx.announce(ChipsMoved(player=wallet.player, balance=wallet.balance, balance_version=wallet.version))
    return player_control.load(tx.connection, wallet.player)
