"""The mover trades their worst apple for the other's best, if that gains. From the first turn on, the period is two."""

SOURCE = "Codeforces 1874A, Jellyfish and Game"
KIND = "greedy"
SECONDS = 1
SAMPLES = [("4\n2 2 1\n1 2\n3 4\n1 1 10000\n1\n2\n4 5 11037\n1 1 4 5\n1 9 1 9 8\n1 1 1\n2\n1\n", "6\n1\n19\n2\n")]


def answer(a, b, k):
    a, b = list(a), list(b)
    for mine, theirs in ((a, b), (b, a))[: 2 - k % 2]:
        mine.sort()
        theirs.sort()
        if mine[0] < theirs[-1]:
            mine[0], theirs[-1] = theirs[-1], mine[0]
    return sum(a)


def make(r, size):
    if size == "small":
        n, m, k, top = r.randint(1, 3), r.randint(1, 3), r.randint(1, 6), r.choice((3, 6, 20))
    elif size == "medium":
        n, m, k, top = r.randint(1, 15), r.randint(1, 15), r.randint(1, 1000), r.choice((5, 1000, 10**6))
    else:
        n, m = (r.choice((50, 50, 50, 50, 49, r.randint(1, 50), 1)) for _ in range(2))
        k, top = r.choice((10**9, 10**9 - 1, r.randint(1, 10**9), r.randint(10**8, 10**9), r.randint(1, 4))), 10**9
    cut = r.randint(1, top)
    spans = ((1, top), (1, top), (1, top), (1, cut), (cut, top), (cut, cut), (top - 2, top))
    a, b = (
        tuple(r.randint(*span) for _ in range(count))
        for count, span in zip((n, m), r.choices(spans, k=2), strict=False)
    )
    return {"a": a, "b": b, "k": k}


def write(a, b, k):
    return f"{len(a)} {len(b)} {k}\n{' '.join(map(str, a))}\n{' '.join(map(str, b))}\n"
