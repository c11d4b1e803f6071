from itertools import groupby

from hypothesis import example, given
from hypothesis import strategies as st

from baccarat.rules.roads import Roads

STREAKS = st.lists(st.tuples(st.sampled_from(["banker", "player", "tie"]), st.integers(1, 16)), max_size=30)


def lay_out(colours):
    cells, start = [], -1
    for _, run in groupby(colours):
        start = min(column for column in range(start + 1, len(cells) + 1) if (column, 0) not in cells)
        cells.append((start, 0))
        for _ in list(run)[1:]:
            column, row = cells[-1]
            cells.append(
                (column, row + 1) if row < 5 and (column, row + 1) not in cells else (column + 1, row)
            )
    return cells


def derive(wins, back):
    """As a player does it, on a board of endless depth: look left, and see whether two cells are alike."""
    columns = [list(run) for _, run in groupby(wins)]
    colours = []
    for place, column in enumerate(columns):
        for depth in range(len(column)):
            if depth == 0 and place > back:
                colours.append("red" if len(columns[place - 1]) == len(columns[place - 1 - back]) else "blue")
            elif depth > 0 and place >= back:
                other = len(columns[place - back])
                colours.append("red" if (depth < other) == (depth - 1 < other) else "blue")
    return colours


@given(STREAKS)
@example([("banker", 30), ("player", 25), ("banker", 20), ("player", 15), ("banker", 12), ("player", 9)] * 2)
@example([(("banker", "player")[streak % 2], 14 - streak) for streak in range(14)])
@example([("banker", 1), ("player", 1)] * 40)
@example([("tie", 3), ("banker", 7), ("tie", 2), ("player", 7), ("tie", 1)])
def test_roads_match_those_drawn_by_hand(streaks):
    results = [winner for winner, length in streaks for _ in range(length)]
    wins = [winner for winner in results if winner != "tie"]
    roads = Roads()
    marks = [roads.add(winner) for winner in results]

    assert [mark.bead for mark in marks] == [(place // 6, place % 6) for place in range(len(results))]
    cells = lay_out(wins)
    assert len(set(cells)) == len(cells)
    assert [mark.big[:2] for mark, winner in zip(marks, results, strict=True) if winner != "tie"] == cells
    ties = dict.fromkeys(cells, 0)
    for place, winner in enumerate(results):
        if winner == "tie" and cells:
            ties[cells[max(0, place - results[:place].count("tie") - 1)]] += 1
    assert not cells or {mark.big[:2]: mark.big[2] for mark in marks} == ties

    for road, back in enumerate((1, 2, 3)):
        colours = derive(wins, back)
        drawn = [mark.derived[road] for mark in marks if mark.derived[road]]
        assert drawn == [(*cell, colour) for cell, colour in zip(lay_out(colours), colours, strict=True)]
        for hand in ("banker", "player"):
            assert [roads.ask(hand)[road]] == (derive([*wins, hand], back)[len(colours) :] or [None])
