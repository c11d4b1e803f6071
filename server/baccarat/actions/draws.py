"""What a player adds to a blind round. As in `play`, each joins the writer's next batch and calls back."""

from collections.abc import Callable

from baccarat.actions.services import Services
from baccarat.bus.messages import Seeded
from baccarat.protocol.socket import RoundPledge, RoundSeed
from baccarat.store.play import bets, draws

Done = Callable[[Exception | None], None]


def pledge(
    services: Services,
    table: str,
    live_round: str | None,
    player: int,
    address: str,
    others: int,
    message: RoundPledge,
    done: Done,
) -> None:
    """`others` is how many players are at the table from other addresses."""
    neighbours = services.pledgers.at(table, live_round, address)
    most = services.config.limits.pledges_per_round
    offer = draws.PledgeOffer(table, player, message, most, neighbours, others)
    # A pledge needs a stake, so it must not overtake the bet that was sent just before it.
    services.store.write.submit(draws.take_pledges, offer, done, after=bets.place)


def seed(services: Services, table: str, player: int, message: RoundSeed, done: Done) -> None:
    """The dealer is told of the last seed, which lets it draw."""

    def judged(answer: bool | Exception) -> None:
        done(answer if isinstance(answer, Exception) else None)
        if answer is True:
            services.bus.publish(Seeded(table=table))

    services.store.write.submit(draws.take_seeds, draws.SeedOffer(table, player, message), judged)
