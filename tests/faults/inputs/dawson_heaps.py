"""Dawson's Kayles on several rows: a move knocks down two neighbouring pins."""

FORMAT = 2
LAYOUT = "n / heaps[n]"
LIMITS = {"n": (1, 1000), "heaps": (1, 10**18)}


def moves(heaps: tuple[int, ...]):
    for at, heap in enumerate(heaps):
        others = heaps[:at] + heaps[at + 1 :]
        for left in range(heap - 1):
            yield others + (left, heap - 2 - left)
