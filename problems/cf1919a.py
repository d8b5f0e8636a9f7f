"""Wallet Exchange (Codeforces 1919A): Alice has a coins and Bob b. Swap the wallets or keep them, then remove a coin
from your own. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / a b"
LIMITS = {"T": (1, 1000), "a": (1, 10**9), "b": (1, 10**9)}
SAY = ("Alice", "Bob")


def moves(a: int, b: int, *, player):
    for alice, bob in ((a, b), (b, a)):
        if player == 1 and alice > 0:
            yield alice - 1, bob
        if player == 2 and bob > 0:
            yield alice, bob - 1
