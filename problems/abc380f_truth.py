"""A table over where each card lies."""

from functools import cache

SOURCE = "AtCoder ABC380 F, Exchange Game"
KIND = "dp"
SECONDS = 2
SAMPLES = [
    ("1 1 2\n2\n4\n1 3\n", "Aoki\n"),
    ("1 1 8\n10\n10\n1 2 3 4 5 6 7 8\n", "Aoki\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


def answer(a, b, c):
    cards = a + b + c
    smaller = [[1 << j for j, y in enumerate(cards) if y < x] for x in cards]

    @cache
    def wins(mine, theirs):
        for i in range(len(cards)):
            if mine >> i & 1:
                for bit in (*smaller[i], 0):
                    if not bit & (mine | theirs) and not wins(theirs, mine ^ 1 << i | bit):
                        return True
        return False

    return "P1" if wins((1 << len(a)) - 1, (1 << len(b)) - 1 << len(a)) else "P2"


def make(r, size):
    total = r.randint(*{"small": (3, 7), "medium": (8, 10), "full": (12, 12)}[size])
    top = r.choice((4, 9, 30) if size == "small" else (10, 10**9, 10**9))
    cards = tuple(r.randint(1, top) for _ in range(total))
    i, j = r.choice((sorted(r.sample(range(1, total), 2)), (total // 3, total // 3 * 2)))
    return {"a": cards[:i], "b": cards[i:j], "c": cards[j:]}


def write(a, b, c):
    return f"{len(a)} {len(b)} {len(c)}\n{_row(a)}\n{_row(b)}\n{_row(c)}\n"
