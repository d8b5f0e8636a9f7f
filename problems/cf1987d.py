"""World is Mine (Codeforces 1987D): Alice eats a cake tastier than any she has eaten, and Bob eats any cake, until the
player to move cannot. The answer is how many Alice eats, which she wants large and Bob small."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 500), "n": (1, 5000), "a": (1, "n"), "sum(n)": (1, 5000)}
SCORING = True


def start(a: tuple[int, ...]):
    return tuple(sorted(a)), 0


def moves(cakes, best, *, player):
    for i, cake in enumerate(cakes):
        rest = cakes[:i] + cakes[i + 1 :]
        if player == 2:
            yield Move((rest, best))
        elif cake > best:
            yield Move((rest, cake), gain=1)
