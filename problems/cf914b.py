"""Conan and Agasa play a Card Game (Codeforces 914B): remove a card, and with it all cards with a smaller number.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 10**5), "a": (1, 10**5)}
SAY = ("Conan", "Agasa")


def moves(a: tuple[int, ...]):
    for i in range(len(a)):
        yield tuple(x for j, x in enumerate(a) if j != i and x >= a[i])
