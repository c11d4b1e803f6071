"""Shoes dealt by a tight loop in plain Python: `python plain_loop.py SHOES`."""

import json
import random
import sys

CUT_CARD = 14
# By Banker's total, the values of Player's third card against which Banker draws.
BANKER_DRAWS = [set(range(10))] * 3 + [set(range(10)) - {8}, set(range(2, 8)), {4, 5, 6, 7}, {6, 7}, set()]


def simulate(shoes: int) -> dict[str, int]:
    cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0] * 32
    cut = len(cards) - CUT_CARD
    banker_wins = player_wins = ties = 0
    for _ in range(shoes):
        random.shuffle(cards)
        at = 1 + (cards[0] or 10)
        last = False
        while not last:
            last = at >= cut
            player = (cards[at] + cards[at + 2]) % 10
            banker = (cards[at + 1] + cards[at + 3]) % 10
            at += 4
            if player < 8 and banker < 8:
                if player < 6:
                    third = cards[at]
                    at += 1
                    player = (player + third) % 10
                    draws = third in BANKER_DRAWS[banker]
                else:
                    draws = banker < 6
                if draws:
                    banker = (banker + cards[at]) % 10
                    at += 1
            if banker > player:
                banker_wins += 1
            elif player > banker:
                player_wins += 1
            else:
                ties += 1
    return {"banker": banker_wins, "player": player_wins, "tie": ties}


if __name__ == "__main__":
    print(json.dumps({"wins": simulate(int(sys.argv[1]))}))
