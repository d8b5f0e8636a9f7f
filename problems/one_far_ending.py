"""Play ends in a win at one far heap."""

FORMAT = 2


def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield n - take


def outcome(n):
    return "win" if n == 999_999_999 else None


def formula(n):
    return n % 3 != 0
