"""Matrix Game (Codeforces 1365A): in a matrix of 0 and 1, set to 1 a cell whose row and column hold no 1 yet.
Who cannot move loses."""

FORMAT = 2
LAYOUT = "T / n m / a[n][m]"
LIMITS = {"T": (1, 50), "n": (1, 50), "m": (1, 50), "a": (0, 1)}
SAY = ("Ashish", "Vivek")


def moves(a: tuple[tuple[int, ...], ...]):
    for i, row in enumerate(a):
        for j in range(len(row)):
            if not any(row) and not any(other[j] for other in a):
                yield (*a[:i], (*row[:j], 1, *row[j + 1 :]), *a[i + 1 :])
