"""A blind shoe's seals, hashes and draws, to the byte as `docs/fairness.md` gives them."""

import hashlib
import json
from collections.abc import Iterable, Iterator

from baccarat.fairness.shuffle import below, mac, mix_seeds, stream
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, deal_coup

_PLACES = {card: place for place, card in enumerate(DECK)}


def round_seed_of(server_seed: str, number: int) -> str:
    return mac(server_seed, f"round:{number}").hex()


def hash_bets(bets: Iterable[tuple[str, str, int]]) -> str:
    """Each bet is a player's id, a spot and a stake. With ASCII ids this JSON is the RFC 8785 form."""
    text = json.dumps(sorted(bets), separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode("ascii")).hexdigest()


def cards_left(decks: int, dealt: Iterable[Card]) -> str:
    """Return `left`, which has a digit for each card of a fresh deck: how many of it remain."""
    counts = [decks] * len(DECK)
    for card in dealt:
        counts[_PLACES[card]] -= 1
    return "".join(map(str, counts))


def draw_coup(round_seed: str, player_seeds: Iterable[str], left: str) -> Coup:
    """Draw from `left` until the drawing rules call for no more."""
    cards, drawn = _draws(round_seed, mix_seeds(player_seeds), left), []
    while True:
        drawn.append(next(cards))
        if (coup := deal_coup(drawn)) is not None:
            return coup


def _draws(round_seed: str, mix: str, left: str) -> Iterator[Card]:
    cards = [card for card, count in zip(DECK, left, strict=True) for _ in range(int(count))]
    numbers = stream(round_seed, f"draw:{mix}")
    while cards:
        yield cards.pop(below(len(cards), numbers))
