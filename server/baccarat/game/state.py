"""A table's state holds only what its players may know. The shoe's secret is never part of it."""

from baccarat.config import TableSettings
from baccarat.game.tournament.heat import Heat
from baccarat.protocol.parts import Model, Phase, optional
from baccarat.protocol.socket import BurnedCard, CardDealt, Slip
from baccarat.rules.bets import CHIP, Rules
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, Winner, deal_coup

_CARDS = {str(card): card for card in DECK}


class Terms(Model):
    """These limits and times are fixed when a round opens or a shoe starts."""

    min_bet: int = 0
    max_bet: int = 0
    max_side_bet: int = 0
    betting_ms: int = 0
    card_ms: int = 0
    result_ms: int = 0
    shuffle_ms: int = 0
    seed_ms: int = 0
    squeeze_ms: int = 0

    @classmethod
    def of(cls, settings: TableSettings) -> "Terms":
        return cls(
            min_bet=settings.min_bet * CHIP,
            max_bet=settings.max_bet * CHIP,
            max_side_bet=(settings.max_side_bet or settings.max_bet) * CHIP,
            betting_ms=round(settings.betting_seconds * 1000),
            card_ms=round(settings.card_seconds * 1000),
            result_ms=round(settings.result_seconds * 1000),
            shuffle_ms=round(settings.shuffle_seconds * 1000),
            seed_ms=round(settings.seed_seconds * 1000),
            squeeze_ms=round(settings.squeeze_seconds * 1000),
        )


class ShoeState(Model):
    """`position` is the next card to leave. `played` has each settled round's id, cards and winner."""

    id: str
    commitment: str | None
    rules: Rules
    pledges_hash: str | None = None
    mix: str | None = None
    seal: str | None = None
    burn: tuple[BurnedCard, ...] = ()
    position: int = 0
    played: tuple[tuple[str, str, Winner], ...] = ()
    slip: Slip | None = optional()

    @property
    def cards_left(self) -> int:
        return self.rules.decks * len(DECK) - self.position


class RoundState(Model):
    """Only a blind round has `left` and, once it is locked, the two hashes."""

    id: str
    number: int
    seal: str | None
    last_hand: bool
    cards: tuple[CardDealt, ...] = ()
    left: str | None = None
    bets_hash: str | None = None
    round_pledges_hash: str | None = None

    @property
    def shown(self) -> list[Card]:
        return [_CARDS[dealt.card] for dealt in self.cards]

    @property
    def coup(self) -> Coup | None:
        """The coup is None while the drawing rules call for another card."""
        return deal_coup(self.shown)


class TableState(Model):
    """`version` grows with every change, and `seq` with every event. `due_at` is the phase's deadline."""

    version: int = 0
    seq: int = 0
    phase: Phase = "waiting"
    due_at: int = 0
    terms: Terms = Terms()
    shoes_committed: int = 0
    rounds_opened: int = 0
    previous_shoe: str | None = None
    shoe: ShoeState | None = None
    round: RoundState | None = None
    heat: Heat | None = None

    @property
    def finished(self) -> bool:
        """Whether this is a tournament's table that will never move again."""
        return self.heat is not None and self.heat.finished

    @property
    def between_rounds(self) -> bool:
        return self.phase in ("waiting", "paused", "result")

    @property
    def seen_cards(self) -> list[Card]:
        """List the cards of the burn and of settled rounds. Those in play may still be face down."""
        if self.shoe is None:
            return []
        dealt = [code for _, cards, _ in self.shoe.played for code in cards.split()]
        return [_CARDS[code] for code in (*(burned.card for burned in self.shoe.burn), *dealt)]
