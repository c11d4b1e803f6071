"""`baccarat odds`"""

import json
from dataclasses import asdict, replace
from typing import Annotated

import typer

from baccarat.errors import InputError
from baccarat.odds.exact import exact_odds
from baccarat.reading.cards import read_cards
from baccarat.rules.bets import SIDE_SPOTS, TIE_PAYS, VARIANTS, Rules, Variant
from baccarat.rules.cards import Card

_DEFAULT = Rules()


def command(
    decks: Annotated[int, typer.Option(help="Decks in the shoe, 1 to 8.")] = _DEFAULT.decks,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help='Cards to take out, such as "K 5h 10♠". May be given again.'),
    ] = None,
    variant: Annotated[Variant, typer.Option(help="How Banker is paid.")] = _DEFAULT.variant,
    tie_pays: Annotated[int, typer.Option(help="What Tie pays to 1: 8 or 9.")] = _DEFAULT.tie_pays,
    as_json: Annotated[bool, typer.Option("--json", help="Print the odds as JSON.")] = False,
) -> None:
    if tie_pays not in TIE_PAYS:
        raise InputError(f"--tie-pays must be {' or '.join(map(str, TIE_PAYS))}, not {tie_pays}")
    try:
        taken = [card for cards in without or () for card in read_cards(cards)]
    except InputError as error:
        raise InputError(f"--without: {error}") from error
    rules = Rules(decks=decks, variant=variant, tie_pays=tie_pays)
    if as_json:
        print(json.dumps(asdict(exact_odds(rules, taken))))
    else:
        _report(rules, taken)


def _report(rules: Rules, taken: list[Card]) -> None:
    odds = exact_odds(rules, taken)
    print(f"Decks: {rules.decks}   Cards taken out: {len(taken)}   Cards left: {odds.cards}\n")
    print(f"{'Winner':8}{'Ordered six-card draws':>24}{'Chance':>11}")
    for winner, count in odds.combinations.items():
        print(f"{winner.title():8}{count:24,}{odds.chances[winner]:11.4%}")
    print(f"{'Total':8}{odds.total:24,}\n")

    edges = {"player": odds.house_edge["player"]}
    for variant in sorted(VARIANTS, key=lambda other: other != rules.variant):
        edges[f"banker, {variant}"] = exact_odds(replace(rules, variant=variant), taken).house_edge["banker"]
    for pays in sorted(TIE_PAYS, key=lambda other: other != rules.tie_pays):
        edges[f"tie, {pays} to 1"] = exact_odds(replace(rules, tie_pays=pays), taken).house_edge["tie"]
    edges |= {spot: odds.house_edge[spot] for spot in SIDE_SPOTS if spot in odds.house_edge}
    print(f"{'Bet':32}{'House edge':>11}")
    for bet, edge in edges.items():
        print(f"{bet:32}{edge:11.4%}")
    print("\nAn edge is the average loss for each unit staked. A negative one favours the bettor.")
    if "perfect_pair" not in odds.house_edge:
        print("perfect_pair is left out, since some of the cards taken out have no suit.")
