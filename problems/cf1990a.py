"""Submission Bait (Codeforces 1990A): mx starts at 0. Choose a[i] that is at least mx, set mx to it, and set a[i] to 0.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 1000), "n": (2, 50), "a": (1, "n")}
SAY = ("YES", "NO")


def start(a: tuple[int, ...]):
    return a, 0


def moves(a, mx):
    for i, x in enumerate(a):
        if x >= mx:
            yield (*a[:i], 0, *a[i + 1 :]), x
