"""Array Game (Codeforces 1600E): take a number from either end of an array. The numbers taken must strictly increase.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 2 * 10**5), "a": (0, 10**9)}
SAY = ("Alice", "Bob")


def start(a: tuple[int, ...]):
    return a, -1


def moves(a, last):
    if a and a[0] > last:
        yield a[1:], a[0]
    if a and a[-1] > last:
        yield a[:-1], a[-1]
