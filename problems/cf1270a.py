"""Card Game (Codeforces 1270A): the cards 1..n are dealt to two players. Each lays down a card, and the higher card
takes both. Who has no cards loses. Here P1 lays down first."""

FORMAT = 2
LAYOUT = "T / n k1 k2 / a[k1] / b[k2]"
LIMITS = {"T": (1, 100), "n": (2, 100), "k1": (1, "n-1"), "k2": (1, "n-1"), "a": (1, "n"), "b": (1, "n")}
SAY = ("YES", "NO")


def start(a: tuple[int, ...], b: tuple[int, ...], *, n: int):
    return frozenset(a), frozenset(b), None


def outcome(first, second, table):
    if table is None and not (first and second):
        return "P1" if first else "P2"
    return None


def moves(first, second, table):
    if table is None:
        for card in first:
            yield first - {card}, second, card
    else:
        for card in second:
            if card > table:
                yield first, second | {table}, None
            else:
                yield first | {card, table}, second - {card}, None


def valid(a, b, *, n):
    return sorted(a + b) == list(range(1, n + 1))
