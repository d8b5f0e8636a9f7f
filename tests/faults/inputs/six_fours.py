"""Take 1 to 3 stones, but never leave a number with six or more 4s in it. Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**9)}


def moves(n: int):
    for take in (1, 2, 3):
        if take <= n and str(n - take).count("4") < 6:
            yield n - take
