"""Jellyfish and Game (Codeforces 1874A): P1 owns the apples a, P2 the apples b. In each of k turns the mover may trade
one apple for one of the other's. Both want a large sum, and the answer is P1's."""

FORMAT = 2
LAYOUT = "T / n m k / a[n] / b[m]"
LIMITS = {"T": (1, 2000), "n": (1, 50), "m": (1, 50), "k": (1, 10**9), "a": (1, 10**9), "b": (1, 10**9)}
SCORING = True


def outcome(a, b, k, *, player):
    if k:
        return None
    return sum(a) if player == 1 else -sum(a)


def moves(a: tuple[int, ...], b: tuple[int, ...], k: int):
    yield a, b, k - 1
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            yield (*a[:i], y, *a[i + 1 :]), (*b[:j], x, *b[j + 1 :]), k - 1
