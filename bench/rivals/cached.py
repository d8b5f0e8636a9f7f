"""The benchmark's own rules under functools.cache: cached.py RULES SIZE. Prints what `table --count --csv` does."""

import sys
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "problems"))
name, size = sys.argv[1], int(sys.argv[2])
rules = import_module(name)
moves = rules.moves


@cache
def wins(a, b, c):
    for state in moves(a, b, c):  # noqa: SIM110 (the loop is faster than any())
        if not wins(*state):
            return True
    return False


@cache
def score(a, b):
    return max([move.gain - score(*move.state) for move in moves(a, b)], default=0)


@cache
def grundy(part):
    seen = set()
    for state in moves(part):
        total = 0
        for piece in rules.parts(state):
            total ^= grundy(piece)
        seen.add(total)
    return next(value for value in range(len(seen) + 1) if value not in seen)


if name == "three_heaps":
    counts = Counter("P1" if wins(*state) else "P2" for state in product(range(size), repeat=3))
elif name == "two_heap_score":
    counts = Counter(score(*state) for state in product(range(size), repeat=2))
else:
    counts = Counter(grundy((n,)) for n in range(size))
print("grundy,count" if name == "splitting" else "answer,count")
print("".join(f"{answer},{count}\n" for answer, count in sorted(counts.items())), end="")
