"""Codeforces 1943A: Alice moves an element to c, Bob deletes one. The score is MEX(c)."""

SCORING = True


def start(a: tuple[int, ...]):
    return tuple(sorted(a)), frozenset()


def outcome(a, c, *, player):
    if not a:
        mex = 0
        while mex in c:
            mex += 1
        return mex if player == 1 else -mex
    return None


def moves(a, c, *, player):
    for i, x in enumerate(a):
        yield a[:i] + a[i + 1 :], c | {x} if player == 1 else c


def valid(a):
    return len(a) >= 1 and all(0 <= x < len(a) for x in a)


def formula(a):
    singles = 0
    for v in range(len(a) + 1):
        singles += a.count(v) == 1
        if v not in a or singles == 2:
            return v
    return None
