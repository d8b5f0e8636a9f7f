"""Two lists, of n and n - 1 numbers; those of the second are at most n."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "T / n / (coins)[n] / (link)[n-1]"
LIMITS = {"T": (1, 50), "n": (2, 500), "coins": (0, 10000), "link": (2, "n")}
SCORING = True


def valid(coins: tuple[int, ...], link: tuple[int, ...]):
    return all(j > i for i, j in enumerate(link, 1))


def moves(coins, link):
    for i, j in enumerate(link):
        if j:
            yield Move((coins, (*link[:i], 0, *link[i + 1 :])), gain=coins[j - 1])
