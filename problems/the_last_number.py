"""Erase any number until one is left, which is the answer: P1 wants it large, and P2 small."""

SCORING = True


def outcome(a, *, player):
    if len(a) == 1:
        return a[0] if player == 1 else -a[0]
    return None


def moves(a: tuple[int, ...]):
    for i in range(len(a)):
        yield a[:i] + a[i + 1 :]


def canonical(a):
    return tuple(sorted(a))


def formula(a):
    return sorted(a)[len(a) // 2]
