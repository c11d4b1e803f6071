"""Becoming a guest, taking another name or colour, and leaving."""

from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit, committed
from baccarat.bus.messages import PlayerChanged
from baccarat.errors import Refused
from baccarat.game import text_filter
from baccarat.game.user_text import clean_name
from baccarat.protocol.api import Me, SignedIn
from baccarat.store.host import club
from baccarat.store.people import players

RENAMES_PER_MINUTE = 10
RECOLOURS_PER_MINUTE = 30


async def create_guest(services: Services, address: str, typed: str) -> SignedIn:
    name = clean_name(typed)
    services.rates.per_minute("new guests", services.config.limits.guests_per_minute, address)
    settings = await services.store.read(club.load)
    text_filter.check_name(name, settings.blocked_words)
    me, token = await services.store.write(
        players.create_guest, name, settings.starting_balance, services.clock()
    )
    return SignedIn(player=me, token=token)


async def rename(services: Services, player: players.Player, typed: str) -> Me:
    name = clean_name(typed)
    services.rates.per_minute("changes of name", RENAMES_PER_MINUTE, player.id)
    text_filter.check_name(name, (await services.store.read(club.load)).blocked_words)

    def work(tx: Transaction) -> Me:
        players.change(tx.connection, player.key, name=name)
        # Everyone sees a name, so one who may not speak may not change it.
        if code := players.silenced(tx.connection, player.key):
            raise Refused(code, f"You cannot change your name while you are {code}.", 403)
        tx.announce(PlayerChanged(player=player.key))
        return players.me(tx.connection, player.key)

    return await commit(services, work)


async def recolour(services: Services, player: players.Player, colour: int) -> Me:
    services.rates.per_minute("changes of colour", RECOLOURS_PER_MINUTE, player.id)

    def work(tx: Transaction) -> Me:
        players.change(tx.connection, player.key, colour=colour)
        tx.announce(PlayerChanged(player=player.key))
        return players.me(tx.connection, player.key)

    return await commit(services, work)


@committed
def sign_out(tx: Transaction, token: str) -> None:
    """End one token, whether it is a player's or the host's."""
    if (player := players.revoke_token(tx.connection, players.hash_token(token))) is not None:
        tx.announce(PlayerChanged(player=player))
