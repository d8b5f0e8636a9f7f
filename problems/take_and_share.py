"""POJ 1740 A New Stone Game: remove stones from a pile, then share any of its rest among other piles."""


def spread(piles, k):
    if not piles:
        yield (), k
        return
    for give in range(k + 1):
        for rest, left in spread(piles[1:], k - give):
            yield (piles[0] + give, *rest), left


def moves(a: tuple[int, ...]):
    out = set()
    for i, x in enumerate(a):
        for others, left in spread(a[:i] + a[i + 1 :], x - 1):
            for keep in range(left + 1):
                out.add(tuple(sorted(y for y in (*others, keep) if y)))
    return out


def valid(a):
    return 1 <= len(a) <= 10 and all(1 <= x <= 100 for x in a)


def formula(a):
    s = sorted(a)
    return s[::2] != s[1::2]
