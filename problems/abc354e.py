"""Remove Pairs (AtCoder ABC354 E): card i has a[i] on its front and b[i] on its back. Remove two cards with equal
fronts or with equal backs. Who cannot move loses."""

from itertools import combinations

FORMAT = 2
LAYOUT = "n / (a b)[n]"
LIMITS = {"n": (1, 18), "a": (1, 10**9), "b": (1, 10**9)}
SAY = ("Takahashi", "Aoki")


def start(a: tuple[int, ...], b: tuple[int, ...]):
    return tuple(zip(a, b, strict=False))


def moves(cards):
    for i, j in combinations(range(len(cards)), 2):
        if cards[i][0] == cards[j][0] or cards[i][1] == cards[j][1]:
            yield cards[:i] + cards[i + 1 : j] + cards[j + 1 :]
