"""The three games as a contestant would write them in plain Python: contestant.py GAME < FILE."""

import sys
from bisect import bisect
from itertools import groupby


def permutation(lines):
    for _ in range(int(next(lines))):
        n = int(next(lines))
        values = sorted(map(int, next(lines).split()))
        reachable = all(value <= place for place, value in enumerate(values, 1))
        yield "P1" if reachable and (n * (n + 1) // 2 - sum(values)) % 2 else "P2"


def palindrome(lines):
    for _ in range(int(next(lines))):
        letters = sorted(next(lines).strip())
        singles = sum(len(list(run)) == 1 for _, run in groupby(letters))
        yield "P1" if singles == 1 and len(letters) > 1 else "P2"


def reduction(lines):
    for head in lines:
        n, a, b = map(int, head.split())
        values = sorted(map(int, next(lines).split()))
        yield str(n if a > b else (bisect(values, a) + 1) // 2)


print("\n".join(globals()[sys.argv[1]](sys.stdin)))
