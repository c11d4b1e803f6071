"""What the host does to one player: a mute, a ban, a grant of chips, or deleting a line of their chat."""

from baccarat.actions.announcing import announce_edit, announce_log
from baccarat.actions.services import Services
from baccarat.bus.messages import Chatted, ChipsMoved, PlayerChanged
from baccarat.protocol.console import HostedPlayer, PlayerEdit
from baccarat.protocol.socket import ChatDeleted
from baccarat.store.host import player_control
from baccarat.store.people import chat


async def edit_player(services: Services, player_id: str, order: PlayerEdit) -> HostedPlayer:
    done = await services.store.write(player_control.edit, player_id, order, services.clock())
    services.bus.publish(PlayerChanged(player=done.wallet.player))
    if done.podium_changed:
        await announce_edit(services, None)
    announce_log(services, done.logged)
    return done.player


async def grant_chips(services: Services, player_id: str, amount: int) -> HostedPlayer:
    done = await services.store.write(player_control.grant, player_id, amount, services.clock())
    wallet = done.wallet
    services.bus.publish(
        ChipsMoved(player=wallet.player, balance=wallet.balance, balance_version=wallet.version)
    )
    announce_log(services, done.logged)
    return done.player


async def delete_chat_line(services: Services, table: str, line: int) -> None:
    change, logged = await services.store.write(chat.remove, table, line, services.clock())
    services.bus.publish(Chatted(table=table, change=change, message=ChatDeleted(id=str(line))))
    announce_log(services, [logged])
