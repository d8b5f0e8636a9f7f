"""Write a seeded judge file: judge_files.py GAME CASES SIZE PATH."""

import os
import sys

import numpy as np

game, cases, size, path = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
rng = np.random.default_rng(1)


def case():
    n = size if cases == 1 else int(rng.integers(size // 2, size * 3 // 2 + 1))
    if game == "palindrome":
        return rng.integers(97, 97 + min(26, n // 2), n, dtype=np.uint8).tobytes().decode() + "\n"
    if game == "reduction":
        a, b = sorted(rng.integers(1, 10**5, 2), reverse=cases > 1 and rng.random() < 0.2)
        head, values = f"{n} {a} {b}", rng.integers(1, 10**5, n)
    else:
        # Most arrays can be raised to a permutation, so no solution can stop early.
        reachable = cases == 1 or rng.random() < 0.8
        head, values = n, np.maximum(1, rng.permutation(n) + 1 - rng.integers(0 if reachable else -1, 3, n))
        values = np.minimum(values, n)
    return f"{head}\n{' '.join(map(str, values.tolist()))}\n"


pool = [case() for _ in range(min(cases, 100_000))]
with open(f"{path}.part", "w") as out:
    out.write("" if game == "reduction" else f"{cases}\n")
    for _ in range(cases // len(pool)):
        out.write("".join(pool[at] for at in rng.permutation(len(pool))))
os.replace(f"{path}.part", path)
