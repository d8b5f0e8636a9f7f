"""01 Game (AtCoder ARC151 C): in a row of n squares, square x[i] holds the digit y[i]. Write 0 or 1 on an empty square,
never beside the same digit. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n m / (x y)[m]"
LIMITS = {"n": (1, 10**18), "m": (0, 2 * 10**5), "x": (1, "n"), "y": (0, 1)}
SAY = ("Takahashi", "Aoki")


def start(n: int, x: tuple[int, ...], y: tuple[int, ...]):
    written = dict(zip(x, y, strict=False))
    return "".join(str(written.get(square, ".")) for square in range(1, n + 1))


def moves(row):
    for i, square in enumerate(row):
        for digit in "01":
            if square == "." and digit not in row[max(0, i - 1) : i + 2]:
                yield row[:i] + digit + row[i + 1 :]


def valid(n, x, y):
    return all(x[i] - x[i - 1] >= (2 if y[i] == y[i - 1] else 1) for i in range(1, len(x)))
