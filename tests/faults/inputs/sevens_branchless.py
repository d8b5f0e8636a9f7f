"""Take 1 or 2 stones; with twelve 7s in the number you may take all."""

FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 100), "n": (1, 10**18)}


def moves(n: int):
    return [n - t for t in (1, 2) if t <= n] + [0] * (str(n).count("7") >= 12)
