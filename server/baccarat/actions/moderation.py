"""What the host does to one player. A moderator may also mute, ban, rename, and delete a line of chat."""

from baccarat.actions.announcing import announce_deleted_lines, announce_edit, announce_log
from baccarat.actions.services import Services
from baccarat.bus.messages import ChipsMoved, PlayerChanged
from baccarat.game import text_filter
from baccarat.game.user_text import clean_name
from baccarat.protocol.console import HostedPlayer, PlayerEdit
from baccarat.protocol.parts import Role
from baccarat.store.host import club, grants, player_control
from baccarat.store.people import chat


async def edit_player(
    services: Services, player_id: str, order: PlayerEdit, by: Role = "host"
) -> HostedPlayer:
    if order.name is not None:
        name = clean_name(order.name)
        text_filter.check_name(name, (await services.store.read(club.load)).blocked_words)
        order = order.model_copy(update={"name": name})
    done = await services.store.write(player_control.edit, player_id, order, services.clock(), by)
    services.bus.publish(PlayerChanged(player=done.wallet.player))
    announce_deleted_lines(services, done.deleted_lines)
    if done.redraw:
        await announce_edit(services, None)
    announce_log(services, done.logged)
    return done.player


async def delete_chat_line(services: Services, table: str, line: int, by: Role = "host") -> None:
    change, logged = await services.store.write(chat.remove, table, line, services.clock(), by)
    announce_deleted_lines(services, [(table, change, line)])
    announce_log(services, [logged])


async def make_recovery_link(services: Services, player_id: str) -> tuple[str, int]:
    """Return the token of a link that signs the player in, and the time at which it ends."""
    token, expires_at, logged = await services.store.write(
        player_control.make_recovery_link, player_id, services.clock()
    )
    announce_log(services, [logged])
    return token, expires_at


async def delete_player(services: Services, player_id: str) -> None:
    player, erased, logged = await services.store.write(player_control.erase, player_id, services.clock())
    services.bus.publish(PlayerChanged(player=player))
    announce_deleted_lines(services, erased.chat_lines)
    if erased.from_podium:
        await announce_edit(services, None)
    announce_log(services, [logged])


async def grant_chips(
    services: Services, player_id: str, amount: int, key: str | None = None
) -> HostedPlayer:
    done = await services.store.write(grants.give, player_id, amount, services.clock(), key)
    return _announce_chips(services, done)


async def take_back_grant(services: Services, line: int) -> HostedPlayer:
    return _announce_chips(services, await services.store.write(grants.take_back, line, services.clock()))


def _announce_chips(services: Services, done: player_control.Changed) -> HostedPlayer:
    wallet = done.wallet
    services.bus.publish(
        ChipsMoved(player=wallet.player, balance=wallet.balance, balance_version=wallet.version)
    )
    announce_log(services, done.logged)
    return done.player
