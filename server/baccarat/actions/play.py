"""What a player does at a table.

Thousands of these may arrive in a second, so none starts a task. Each raises `Refused` for what it can turn
down at once. Otherwise it joins the writer's next batch, and calls back once that is committed or has failed.
"""

from collections.abc import Callable

from baccarat.actions.rates import Rate
from baccarat.actions.services import Services
from baccarat.bus.messages import Broadcast, Chatted, ChipsMoved, Message, Seeded
from baccarat.errors import Refused
from baccarat.game import text_filter
from baccarat.game.facts import TableRecord
from baccarat.game.user_text import clean_text
from baccarat.protocol.club import ClubSettings
from baccarat.protocol.socket import Bet, BetAccepted, BetRejected, Pledge, React, Reaction, Seed
from baccarat.store import Connection
from baccarat.store.host import club
from baccarat.store.people import chat, players
from baccarat.store.people.players import Player
from baccarat.store.play import bets, shoes, tables

# Each of these limits is for ten seconds.
MAX_FRESH_STACKS_OF_ACCOUNT = 20
MAX_FRESH_STACKS_OF_ADDRESS = 1000

Failed = Callable[[Exception], None]


def bet(
    services: Services,
    table: str,
    player: int,
    message: Bet,
    done: Callable[[BetAccepted | BetRejected | Exception], None],
) -> None:
    """A bet is secret until betting closes, so only `done` hears of it."""
    services.store.write.submit(bets.place, bets.Wager(table, player, message, services.clock()), done)


def pledge(
    services: Services,
    table: str,
    live_shoe: str | None,
    player: int,
    address: str,
    message: Pledge,
    done: Callable[[Exception | None], None],
) -> None:
    neighbours = services.pledgers.at(table, live_shoe, address)
    offer = shoes.Offer(table, player, message, services.config.limits.pledges_per_shoe, neighbours)
    services.store.write.submit(shoes.take_offers, offer, done)


def seed(
    services: Services, table: str, player: int, message: Seed, done: Callable[[Exception | None], None]
) -> None:
    """The dealer is told of each seed, because the last one lets it shuffle."""

    def judged(failure: Exception | None) -> None:
        done(failure)
        if failure is None:
            services.bus.publish(Seeded(table=table))

    offer = shoes.Offer(table, player, message, services.config.limits.pledges_per_shoe)
    services.store.write.submit(shoes.take_offers, offer, judged)


def fresh_stack(services: Services, player: int, address: str, min_bet: int, failed: Failed) -> None:
    """Bring a player who cannot meet `min_bet` back up to the starting balance."""
    # Fresh stacks are written one by one, where bets share a statement, so fewer are allowed.
    own, shared = MAX_FRESH_STACKS_OF_ACCOUNT, MAX_FRESH_STACKS_OF_ADDRESS
    refusal = "One {} may ask for {} fresh stacks in ten seconds."
    services.rates.take(
        Rate(("fresh stacks", player), own, 10, refusal.format("account", own)),
        Rate(("fresh stacks", address), shared, 10, refusal.format("address", shared)),
    )

    def work(connection: Connection) -> Message:
        settings = club.load(connection)
        purse = players.give_fresh_stack(
            connection, player, min_bet, settings.starting_balance, services.clock(), settings.fresh_stacks
        )
        return ChipsMoved(player=player, balance=purse.balance, balance_version=purse.version)

    _commit_and_publish(services, work, failed)


def say(
    services: Services,
    table: TableRecord,
    settings: ClubSettings,
    player: Player,
    address: str,
    typed: str,
    failed: Failed,
) -> None:
    text = clean_text(typed, "chat line", "malformed")
    _count_speech(services, table, player, address, "chat")
    text_filter.check_line(text, settings.blocked_words, settings.links_in_chat)
    if seconds := settings.slow_mode_seconds:
        wait = Rate(("slow mode", player.key), 1, seconds, f"Slow mode allows one line in {seconds} seconds.")
        if services.rates.used(wait):
            raise Refused("slow_mode", wait.refusal)
        services.rates.take(wait)

    def work(connection: Connection) -> Message:
        change, line = chat.say(connection, table.id, player, text, services.clock())
        # The host may have acted since this node last looked. A refusal rolls the line back.
        silenced = players.silenced(connection, player.key)
        _require_voice(tables.load(connection, table.id), muted=silenced is not None)
        return Chatted(table=table.id, change=change, message=line)

    _commit_and_publish(services, work, failed)


def react(services: Services, table: TableRecord, player: Player, address: str, message: React) -> None:
    """A reaction is shown for a moment, and is not stored."""
    _count_speech(services, table, player, address, "reactions")
    services.bus.publish(
        Broadcast(table=table.id, message=Reaction(player=player.person, emoji=message.emoji))
    )


def _count_speech(services: Services, table: TableRecord, player: Player, address: str, how: str) -> None:
    _require_voice(table, player.muted)
    services.rates.speak(how, table.id, player.id, address)


def _require_voice(table: TableRecord, muted: bool) -> None:
    if not table.chat_on:
        raise Refused("chat_off", "The host has turned chat off at this table.")
    if muted:
        raise Refused("muted", "The host has muted you.")


def _commit_and_publish(services: Services, work: Callable[[Connection], Message], failed: Failed) -> None:
    def done(answer: Message | Exception) -> None:
        if isinstance(answer, Exception):
            failed(answer)
        else:
            services.bus.publish(answer)

    services.store.write.submit(lambda connection, _: [work(connection)], None, done)
