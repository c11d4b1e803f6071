"""`baccarat deal`: play a list of cards, and say why each was drawn."""

import json
from collections.abc import Iterable
from typing import Annotated

import typer

from baccarat.cli.long_lists import print_list
from baccarat.reading.cards import read_cards
from baccarat.reading.files import MAX_LIST_BYTES, read_argument
from baccarat.reading.text import decode_list
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Call, Coup
from baccarat.rules.shoe import deal_all


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE|-", help="Cards such as: 2 K 3h 10♠, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the rounds as JSON.")] = False,
) -> None:
    dealt = deal_all(read_cards(decode_list(read_argument(file, MAX_LIST_BYTES))))
    if not dealt.rounds and not dealt.left:
        typer.echo("baccarat: the file has no cards", err=True)
    if as_json:
        print('{"rounds": ', end="")
        print_list(map(_as_json, dealt.rounds))
        print(f', "left": {json.dumps(list(map(str, dealt.left)))}}}')
        return
    for number, coup in enumerate(dealt.rounds, 1):
        print(f"Round {number}", *_describe_round(coup), sep="\n  ", end="\n\n")
    if dealt.left:
        print(f"Left over, too few to finish a round: {_card_names(dealt.left)}")
    elif not dealt.rounds:
        print("There are no cards to deal.")


def _as_json(coup: Coup) -> dict[str, object]:
    return {
        "player": list(map(str, coup.player)),
        "banker": list(map(str, coup.banker)),
        "player_total": coup.player_total,
        "banker_total": coup.banker_total,
        "winner": coup.winner,
    }


def _describe_round(coup: Coup) -> list[str]:
    low, high = sorted((coup.player_total, coup.banker_total))
    return [
        f"Player is dealt {_card_names(coup.player[:2])}, and Banker {_card_names(coup.banker[:2])}.",
        *(_explain(call, coup) for call in coup.calls),
        f"A tie at {high}." if coup.winner == "tie" else f"{coup.winner.title()} wins, {high} to {low}.",
    ]


def _explain(call: Call, coup: Coup) -> str:
    name = call.hand.title()
    if call.action == "natural":
        return f"{name} has a natural {call.total}: nobody draws."
    facts = f"{name} has {call.total}"
    if call.hand == "banker":
        third = call.player_third
        facts += " and Player stood" if third is None else f" and Player's third card counts {third}"
    if call.action == "stand":
        return f"{facts}: {name} stands."
    turn = next(turn for turn in coup.turns if turn.reason == call)
    return f"{facts}: {name} draws {turn.card}, which makes {turn.total}."


def _card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
