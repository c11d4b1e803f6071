"""Exact odds, counted over every ordered draw of six cards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import perm

import numpy as np
from numpy.typing import NDArray

from baccarat.errors import InputError
from baccarat.odds.outcomes import MOST_CARDS, PAIR_COUPS, VALUES, WINNERS, check_decks, outcomes
from baccarat.rules.bets import SPOTS, Rules, Spot, pay
from baccarat.rules.cards import DECK, RANKS, SUITS, Card
from baccarat.rules.drawing import Coup, Winner

Counts = NDArray[np.int64]

_DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Odds:
    """`combinations` counts ordered six-card draws, out of `total`, from a shoe of `cards`.

    A house edge is the loss for each unit staked, with returned stakes counted as rounds played.
    """

    cards: int
    total: int
    combinations: dict[Winner, int]
    house_edge: dict[Spot, float]

    @property
    def chances(self) -> dict[Winner, float]:
        return {winner: count / self.total for winner, count in self.combinations.items()}


def exact_odds(rules: Rules = _DEFAULT_RULES, without: Iterable[Card] = ()) -> Odds:
    """Return the odds of the next round from a shoe of `rules.decks` decks, less the cards in `without`.

    Every spot has an edge, open or not, except `perfect_pair` if a card taken out has no suit.
    """
    taken = list(without)
    shoe = _shoe_without(rules.decks, taken)
    cards = int(shoe.sum())
    total = perm(cards, MOST_CARDS)
    by_outcome, by_pairs = _count_outcomes(shoe), _count_pairs(shoe)

    combinations = dict.fromkeys(WINNERS, 0)
    for winner, count in zip(_outcome_winners(), by_outcome, strict=True):
        combinations[winner] += count

    house_edge: dict[Spot, float] = {}
    for spot in SPOTS:
        if spot != "perfect_pair" or all(card.suit for card in taken):
            counts = by_pairs if _is_about_pairs(spot) else by_outcome
            won = sum(net * sum(counts[i] for i in where) for net, where in _nets(spot, rules).items())
            house_edge[spot] = float(Fraction(-won, total))
    return Odds(cards, total, combinations, house_edge)


@cache
def deciding_coups(spot: Spot) -> tuple[Coup, ...]:
    """Return one example of each kind of round that `spot` can tell apart.

    A spot must be decided by both hands' totals and sizes, or by their pairs alone. A test checks each.
    """
    return PAIR_COUPS if _is_about_pairs(spot) else outcomes().coups


@cache
def _is_about_pairs(spot: Spot) -> bool:
    return len({pay(spot, coup, _DEFAULT_RULES) for coup in PAIR_COUPS}) > 1


@cache
def _outcome_winners() -> list[Winner]:
    return [coup.winner for coup in outcomes().coups]


@lru_cache(maxsize=1024)
def _nets(spot: Spot, rules: Rules) -> dict[Fraction, list[int]]:
    """Return each net result of a unit on `spot`, and which of its deciding coups give it."""
    nets: dict[Fraction, list[int]] = {}
    for index, coup in enumerate(deciding_coups(spot)):
        paid = pay(spot, coup, rules)
        nets.setdefault(paid.odds - Fraction(paid.commission_bp, 10_000), []).append(index)
    return nets


def _shoe_without(decks: int, taken: list[Card]) -> Counts:
    """Count the copies left of each card, by suit and then rank."""
    check_decks(decks)
    shoe = np.full((len(SUITS), len(RANKS)), decks, np.int64)
    # Cards without a suit go last, from whichever suits are left: no figure that is given depends on it.
    for card, count in sorted(Counter(taken).items(), key=lambda item: not item[0].suit):
        suit = SUITS.find(card.suit)
        suits = slice(suit, suit + 1) if card.suit else slice(None)
        held = shoe[suits, RANKS.index(card.rank)]
        if count > held.sum():
            raise InputError(f"cannot take out {count} of {card}: the shoe has {held.sum()}")
        for _ in range(count):
            held[held.argmax()] -= 1
    if shoe.sum() < MOST_CARDS:
        raise InputError(f"a round can need {MOST_CARDS} cards, and the shoe is down to {shoe.sum()}")
    return shoe


@dataclass(frozen=True, slots=True)
class _Multisets:
    """Every order of the same six values is equally likely, so the million orders fold into 5,005 sets.

    `copies[s, v]` is how often set `s` holds value `v`. `orders[i]` orders of `multiset[i]` end in
    one outcome, and each outcome's rows begin at its entry in `starts`.
    """

    copies: NDArray[np.intp]
    multiset: NDArray[np.intp]
    orders: NDArray[np.intp]
    starts: NDArray[np.intp]


@cache
def _multisets() -> _Multisets:
    sets = np.array(list(combinations_with_replacement(range(VALUES), MOST_CARDS)))
    copies = (sets[:, :, None] == np.arange(VALUES)).sum(axis=1)
    # A set is named by its copies of each value, read as the digits of one number.
    digit = (MOST_CARDS + 1) ** np.arange(VALUES)
    names = copies @ digit
    ascending = names.argsort()
    draw = np.indices((VALUES,) * MOST_CARDS, sparse=True)
    multiset = ascending[np.searchsorted(names[ascending], sum(digit[value] for value in draw))]
    outcome = outcomes().index[(draw[0] + draw[2]) % VALUES, (draw[1] + draw[3]) % VALUES, draw[4], draw[5]]
    pairs, orders = np.unique(outcome * len(sets) + multiset, return_counts=True)
    starts = np.searchsorted(pairs // len(sets), np.arange(len(outcomes().coups)))
    return _Multisets(copies, pairs % len(sets), orders, starts)


def _count_outcomes(shoe: Counts) -> list[int]:
    held = [0] * VALUES
    for card, count in zip(DECK, shoe.ravel().tolist(), strict=True):
        held[card.value] += count
    ways = np.array([[perm(count, drawn) for drawn in range(MOST_CARDS + 1)] for count in held], np.int64)
    sets = _multisets()
    draws = ways[np.arange(VALUES), sets.copies].prod(axis=1)
    counts: list[int] = np.add.reduceat(draws[sets.multiset] * sets.orders, sets.starts).tolist()
    return counts


def _count_pairs(shoe: Counts) -> list[int]:
    """Count the draws that give each of `PAIR_COUPS`."""
    cards = int(shoe.sum())
    held = shoe.ravel()
    rank = np.arange(held.size) % len(RANKS)
    same_card = np.eye(held.size, dtype=np.int64)
    same_rank = (rank[:, None] == rank).astype(np.int64)

    # Each array below is indexed by Player's first card and second card.
    player_ways = held[:, None] * (held - same_card)
    perfect = _pairs_left(held, same_card, int((held * (held - 1)).sum()))
    by_rank = shoe.sum(axis=0)
    paired = _pairs_left(by_rank[rank], same_rank, int((by_rank * (by_rank - 1)).sum()))

    players = (1 - same_rank, same_rank - same_card, same_card)
    bankers = (perm(cards - 2, 2) - paired, paired - perfect, perfect)
    rest = perm(cards - 4, MOST_CARDS - 4)
    return [int((player_ways * player * banker).sum()) * rest for player in players for banker in bankers]


def _pairs_left(alike: Counts, matched: Counts, pairs: int) -> Counts:
    """Count the ordered pairs left after two cards. Taking one of `n` alike removes `2(n - 1)` pairs."""
    return pairs - 2 * (alike[:, None] - 1) - 2 * (alike - 1 - matched)
