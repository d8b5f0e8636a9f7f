"""DFS Game (AtCoder ARC112 C): each vertex of a rooted tree has a coin, and a piece starts at the root. In a turn, take
the coin under the piece if there is one. Otherwise move the piece to a child that has a coin, or failing that to the
parent; at the root, the game then ends. Both want the most coins. The answer is the number that P1 gets."""

from perfectplay import Move, Parents

FORMAT = 2
LAYOUT = "n / p[n-1]"
LIMITS = {"n": (2, 10**5)}
SCORING = True
ASK = "first"


def start(*, p: Parents):
    return 1, frozenset(range(1, len(p) + 2))


def moves(at, coins, *, p):
    if at in coins:
        yield Move((at, coins - {at}), gain=1)
        return
    children = [child for child, parent in enumerate(p, 2) if parent == at and child in coins]
    for child in children:
        yield child, coins
    if not children and at != 1:
        yield p[at - 2], coins
