"""New Game with a Chess Piece (Codeforces 36D): a piece starts in the top left corner of an n by m board, and goes one
cell right, one cell down, or k cells along the diagonal. Who cannot move loses. All boards of a file share one k."""

FORMAT = 2
LAYOUT = "T k : n m"
LIMITS = {"T": (1, 20), "k": (1, 10**9), "n": (1, 10**9), "m": (1, 10**9)}
SAY = ("+", "-")


def moves(n: int, m: int, *, k: int):
    """There are n rows and m columns left, with the piece's own."""
    for down, right in ((0, 1), (1, 0), (k, k)):
        if down < n and right < m:
            yield n - down, m - right
