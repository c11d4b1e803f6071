"""Commitments, the shuffle and the seals, to the byte as `docs/fairness.md` gives them."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from baccarat.rules.cards import Card
from baccarat.rules.shoe import fresh_shoe


@dataclass(frozen=True, slots=True, repr=False)
class SealedShoe:
    """A shuffled shoe, secret until it is revealed. `seals[i]` fixes `cards[i:]`."""

    cards: tuple[Card, ...]
    seals: tuple[str, ...]


def digest(text: str) -> str:
    """Return SHA-256 in hex, which makes a server seed's commitment and a player seed's pledge."""
    return hashlib.sha256(text.encode("ascii")).hexdigest()


def hash_pledges(commitment: str, pledges: Iterable[str]) -> str:
    return digest(":".join([commitment, *sorted(pledges)]))


def mix_seeds(player_seeds: Iterable[str]) -> str:
    return digest("mix:" + ":".join(sorted(player_seeds)))


def shuffle(server_seed: str, mix: str, decks: int) -> SealedShoe:
    cards = fresh_shoe(decks)
    numbers = stream(server_seed, f"shuffle:{mix}")
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1, numbers)
        cards[last], cards[other] = cards[other], cards[last]
    seals = [mac(server_seed, f"tail:{mix}").hex()]
    for card in reversed(cards):
        seals.append(digest(f"{card.rank}{card.suit}:{seals[-1]}"))
    return SealedShoe(tuple(cards), tuple(reversed(seals)))


def mac(key: str, text: str) -> bytes:
    return hmac.digest(key.encode("ascii"), text.encode("ascii"), "sha256")


def stream(key: str, label: str) -> Iterator[int]:
    """Yield 32-bit numbers without end."""
    for block in count():
        yield from struct.unpack(">8I", mac(key, f"{label}:{block}"))


def below(bound: int, numbers: Iterator[int]) -> int:
    """Take an even choice below `bound`. Numbers at the top of the range would favour the low ones."""
    fair_below = 2**32 - 2**32 % bound
    while (number := next(numbers)) >= fair_below:
        pass
    return number % bound
