"""Becoming a guest, taking another name or colour, and leaving."""

from baccarat.actions.services import Services
from baccarat.bus.messages import PlayerChanged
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
    renamed = await services.store.write(players.rename, player.key, name)
    services.bus.publish(PlayerChanged(player=player.key))
    return renamed


async def recolour(services: Services, player: players.Player, colour: int) -> Me:
    services.rates.per_minute("changes of colour", RECOLOURS_PER_MINUTE, player.id)
    changed = await services.store.write(players.recolour, player.key, colour)
    services.bus.publish(PlayerChanged(player=player.key))
    return changed


async def sign_out(services: Services, token: str) -> None:
    """End one token, whether it is a player's or the host's."""
    if (player := await services.store.write(players.revoke_token, players.hash_token(token))) is not None:
        services.bus.publish(PlayerChanged(player=player))
