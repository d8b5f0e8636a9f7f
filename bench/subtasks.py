"""Write a seeded file at the limits of a problem's larger subtask: subtasks.py GAME PATH."""

import random
import sys
from pathlib import Path

CASES = 100
rng = random.Random(1)


def bacterial_tactics():
    rows, columns = rng.choice([(15, 15), (rng.randint(1, 15), rng.randint(1, 15))])
    share = rng.choice([0.02, 0.05, 0.1, 0.2])
    grid = ["".join("#" if rng.random() < share else "." for _ in range(columns)) for _ in range(rows)]
    return [f"{rows} {columns}", *grid]


def painters_duel():
    side = rng.choice([2, 3, 4, 5, 6, 6])
    cells = [(row, place) for row in range(1, side + 1) for place in range(1, 2 * row)]
    closed = rng.choice([0, 0, rng.randint(0, len(cells) - 2)])
    first, second, *others = rng.sample(cells, closed + 2)
    return [" ".join(map(str, numbers)) for numbers in [(side, *first, *second, closed), *others]]


game, path = sys.argv[1:]
case = {"bacterial_tactics": bacterial_tactics, "painters_duel": painters_duel}[game]
Path(path).write_text("\n".join([str(CASES), *(line for _ in range(CASES) for line in case())]) + "\n")
