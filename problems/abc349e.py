"""Weighted Tic-Tac-Toe (AtCoder ABC349 E): paint a white cell of a 3 by 3 board and score its number. Three in a line
win at once. On a full board the larger score wins."""

FORMAT = 2
LAYOUT = "a[3][3]"
LIMITS = {"a": (-(10**9), 10**9)}
SAY = ("Takahashi", "Aoki")
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def start(*, a: tuple[tuple[int, ...], ...]):
    return (0,) * 9


def outcome(board, *, a):
    for i, j, k in LINES:
        if board[i] and board[i] == board[j] == board[k]:
            return "loss"
    if 0 in board:
        return None
    lead = sum(a[i // 3][i % 3] * (1 if board[i] == 1 else -1) for i in range(9))
    return "P1" if lead > 0 else "P2"


def moves(board, *, player):
    for i in range(9):
        if not board[i]:
            yield (*board[:i], player, *board[i + 1 :])


def valid(*, a):
    return sum(map(sum, a)) % 2 == 1
