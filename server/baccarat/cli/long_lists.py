"""Prints a JSON list that may be too long to hold in memory."""

import json
from collections.abc import Iterator
from itertools import islice


def print_list(items: Iterator[object]) -> None:
    print("[", end="")
    comma = ""
    while batch := list(islice(items, 1000)):
        print(comma, json.dumps(batch)[1:-1], sep="", end="")
        comma = ", "
    print("]", end="")
