"""A move scores a prefix sum, so one pass from the right keeps the best lead over all later stops."""

from itertools import accumulate, pairwise

SOURCE = "Codeforces 731E, Funny Game"
KIND = "dp"
SECONDS = 1
SAMPLES = [("3\n2 4 8\n", "14\n"), ("4\n1 -7 -2 3\n", "-3\n")]


def answer(a):
    sums = list(accumulate(a))
    best = sums[-1]
    for total in reversed(sums[1:-1]):
        best = max(best, total - best)
    return best


def make(r, size):
    if size == "small":
        n, top = r.randint(2, 10), r.choice((2, 5, 20))
    elif size == "medium":
        n, top = r.randint(11, 500), r.choice((3, 100, 10000))
    else:
        n, top = r.choice((200000,) * 6 + (199999, r.randint(2, 4))), 10000
    style = r.randrange(8)
    if style < 4:
        low, high = r.choice(((-top, top),) * 4 + ((-top, 0), (0, top), (top, top), (-top, -top)))
        a = [r.randint(low, high) for _ in range(n)]
    elif style < 6:
        # The prefix sums climb and then fall, or the reverse.
        sign, turn = r.choice((1, -1)), r.randint(n // 3, 2 * n // 3)
        a = [sign * r.randint(0, top) * (1 if i < turn else -1) for i in range(n)]
    elif style == 6:
        # The prefix sums stay close to zero.
        sums = [0] + [r.randint(-(top // 2), top // 2) for _ in range(n)]
        a = [after - before for before, after in pairwise(sums)]
    else:
        # The first number alone would be the best prefix, but may not be taken.
        a = [top, -top] + [-r.randint(0, 1) for _ in range(n - 2)]
    return {"a": tuple(a)}


def write(a):
    return f"{len(a)}\n{' '.join(map(str, a))}\n"
