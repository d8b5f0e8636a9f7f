"""Codeforces 1966C: remove k stones from every non-empty pile, k at most the smallest."""


def moves(a: tuple[int, ...]):
    if a:
        for k in range(1, min(a) + 1):
            yield tuple(x - k for x in a if x > k)


def valid(a):
    return len(a) >= 1 and min(a) >= 1


def formula(a):
    s, mex = set(a), 1
    while mex in s:
        mex += 1
    return max(a) % 2 == 1 if mex > max(a) else mex % 2 == 1
