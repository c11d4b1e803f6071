"""A martingale by a tight loop in plain Python: `python plain_backtest.py SESSIONS HANDS BANKROLL`.

`martingale` is the same system as a user would write it for `baccarat backtest`.
"""

import json
import random
import sys
from typing import Any

UNIT, MIN_BET, MAX_BET, CUT_CARD = 1000, 100, 50_000, 14
# By Banker's total, the values of Player's third card against which Banker draws.
BANKER_DRAWS = [set(range(10))] * 3 + [set(range(10)) - {8}, set(range(2, 8)), {4, 5, 6, 7}, {6, 7}, set()]


def martingale(view: Any) -> dict[str, int]:
    bet = view.last.get("banker")
    stake = UNIT if not bet or bet.returned > bet.stake else bet.stake if bet.returned else 2 * bet.stake
    return {"banker": min(stake, view.max_bet, view.balance // 100 * 100)}


def backtest(sessions: int, most_hands: int, bankroll: int) -> dict[str, int]:
    cards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0] * 32
    cut = len(cards) - CUT_CARD
    hands = wagered = net = ruined = ahead = 0
    for _ in range(sessions):
        balance, stake, last, at = bankroll, UNIT, True, 0
        for _ in range(most_hands):
            if last:
                random.shuffle(cards)
                at = 1 + (cards[0] or 10)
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
            hands += 1
            wagered += stake
            if banker > player:
                balance += stake - stake // 20
                stake = UNIT
            elif player > banker:
                balance -= stake
                if balance < MIN_BET:
                    ruined += 1
                    break
                stake = min(2 * stake, MAX_BET, balance // 100 * 100)
        net += balance - bankroll
        ahead += balance > bankroll
    return {"hands": hands, "wagered": wagered, "net": net, "ruined": ruined, "ahead": ahead}


if __name__ == "__main__":
    random.seed(1)
    print(json.dumps(backtest(*map(int, sys.argv[1:]))))
