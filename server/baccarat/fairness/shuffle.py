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
    numbers = _numbers(server_seed, mix)
    for last in range(len(cards) - 1, 0, -1):
        # Numbers at the top of the range would favour the low positions.
        fair_below = 2**32 - 2**32 % (last + 1)
        other = next(number for number in numbers if number < fair_below) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    seals = [_mac(server_seed, f"tail:{mix}").hex()]
    for card in reversed(cards):
        seals.append(digest(f"{card}:{seals[-1]}"))
    return SealedShoe(tuple(cards), tuple(reversed(seals)))


def _mac(server_seed: str, text: str) -> bytes:
    return hmac.digest(server_seed.encode("ascii"), text.encode("ascii"), "sha256")


def _numbers(server_seed: str, mix: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", _mac(server_seed, f"shuffle:{mix}:{block}"))
