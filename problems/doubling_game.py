"""AtCoder ABC027 C Doubling Game: x starts at 1 and becomes 2x or 2x+1; who passes n loses."""


def start(n: int):
    return 1, n


def outcome(x, n):
    if x > n:
        return "win"
    return None


def moves(x, n):
    yield 2 * x, n
    yield 2 * x + 1, n


def valid(n):
    return 1 <= n <= 10**18


def formula(n):
    x, turn = 1, 0
    while x <= n:
        x = 2 * x + (turn != n.bit_length() % 2)
        turn ^= 1
    return turn == 0
