"""One position under functools.cache: cached_solve.py RULES INPUT... Prints what `solve -q` does."""

import sys
import threading
from functools import cache
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "problems"))
name, *words = sys.argv[1:]
rules = import_module(name)
moves = rules.moves


@cache
def wins(state):
    for after in moves(state):  # noqa: SIM110 (the loop is faster than any())
        if not wins(after):
            return True
    return False


def winner(state):
    return "P1" if wins(state) else "P2"


def row_score(row):
    @cache
    def score(i, j):
        return max([move.gain - score(*move.state) for move in moves(i, j, row=row)], default=0)

    return score(*rules.start(row=row))


def main():
    if name == "neighbour_heaps":
        print(winner(tuple(map(int, words))))
    elif name == "flip_pairs":
        print(winner(words[0]))
    elif name == "cram":
        print(winner(rules.start(*map(int, words))))
    else:
        print(row_score(tuple(map(int, words[0].removeprefix("row=").split(",")))))


sys.setrecursionlimit(10**6)
threading.stack_size(256 << 20)
threading.Thread(target=main).start()
