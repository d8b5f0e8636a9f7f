"""Take 1 or 2 stones. At 0, P1 wins whoever is to move."""

FORMAT = 2


def moves(n: int):
    return [n - t for t in (1, 2) if t <= n]


def outcome(n, player=1):
    if n == 0:
        return "win" if player == 1 else "loss"
    return None
