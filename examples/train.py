"""Train (Codeforces 74B): a controller walks to and fro through n wagons, one a minute. In a minute marked 0 the
stowaway first steps to a neighbouring wagon or stays; in one marked 1 he gets off, and boards anywhere after the
controller's step. He is caught when they share a wagon. Does he last, and if not, in which minute is he caught?"""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n m k / 'to' direction / s"
LIMITS = {"n": (2, 50), "m": (1, "n"), "k": (1, "n"), "len(s)": (1, 200)}
ALPHABET = {"s": "01"}
SCORING = True


def start(m: int, k: int, direction: str, s: str):
    return m, k, -1 if direction == "head" else 1, s


def moves(m, k, step, s, *, n: int):
    """One move is one minute, and each minute that he lasts is a point."""
    if not s:
        return
    controller = k + step
    if controller in (1, n):
        step = -step
    wagons = range(1, n + 1) if s[0] == "1" else [w for w in (m - 1, m, m + 1) if 1 <= w <= n and w != k]
    for wagon in wagons:
        if wagon != controller:
            yield Move((wagon, controller, step, s[1:]), gain=1, again=True)


def valid(m, k, direction, s, *, n):
    has_room = (direction == "head" and k > 1) or (direction == "tail" and k < n)
    return m != k and has_room and s[-1] == "1"


def answer(solve, m, k, direction, s):
    survived = solve().answer
    return "Stowaway" if survived == len(s) else f"Controller {survived + 1}"
