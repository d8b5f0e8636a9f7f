FORMAT = 2
K = 0
memo = {}


def start(n: int, k: int):
    global K
    K = k
    return n


def takes(n):
    if n not in memo:
        memo[n] = tuple(range(1, min(n, K) + 1))
    return memo[n]


def moves(n):
    return [n - t for t in takes(n)]
