"""AtCoder ARC145 B, one game: Alice removes a positive multiple of A, Bob of B."""


def moves(n: int, *, A: int, B: int, player):
    step = A if player == 1 else B
    return [n - t for t in range(step, n + 1, step)]


def valid(n, *, A, B):
    return min(n, A, B) >= 1


def formula(n, *, A, B):
    return n >= A and n % A < B
