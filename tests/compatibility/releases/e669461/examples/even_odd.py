"""Even-Odd Game (Codeforces 1472D): remove any number. P1 scores it if it is even, P2 if it is odd.

The higher total wins.
"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / numbers[n]"
LIMITS = {"T": (1, 10**4), "n": (1, 2 * 10**5), "numbers": (1, 10**9), "sum(n)": (1, 2 * 10**5)}
SAY = ("Alice", "Bob", "Tie")
SCORING = True
ASK = "winner"


def moves(numbers: tuple[int, ...], *, player):
    for i, number in enumerate(numbers):
        scores = number % 2 == player - 1
        yield Move(numbers[:i] + numbers[i + 1 :], gain=number if scores else 0, name=f"remove {number}")


def canonical(numbers):
    return tuple(sorted(numbers))


def formula(numbers):
    taken = sorted(numbers, reverse=True)
    margin = sum(x for x in taken[::2] if x % 2 == 0) - sum(x for x in taken[1::2] if x % 2)
    return "P1" if margin > 0 else "P2" if margin < 0 else "draw"
