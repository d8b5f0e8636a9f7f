"""A chessboard pattern that flips after every band of k + 1 hooks, whose last hook is all wins. k = 1 is special."""

SOURCE = "Codeforces 36D, New Game with a Chess Piece"
KIND = "closed"
SECONDS = 2
SAMPLES = [("10 2\n1 1\n1 2\n2 1\n2 2\n1 3\n2 3\n3 1\n3 2\n3 3\n4 3\n", "-\n+\n+\n-\n-\n+\n-\n+\n+\n+\n")]


def _wins(n, m, k):
    if k == 1:
        return n % 2 == 0 or m % 2 == 0
    band, place = divmod(min(n, m), k + 1)
    return place == 0 or (n + m + band) % 2 == 1


def answer(k, boards):
    return "\n".join("+" if _wins(n, m, k) else "-" for n, m in boards)


def make(r, size):
    top = {"small": 24, "medium": 3000, "full": 10**9}[size]
    root = int(top**0.5)
    k = r.choice((1, 2, 3, r.randint(2, root), r.randint(2, root), r.randint(2, top // 3), r.randint(2, top), top))
    boards = []
    for _ in range(r.randint(1, 5) if size == "small" else 20):
        edge = (k + 1) * r.randint(0, top // (k + 1)) + r.choice((-1, 0, 0, 1))
        low = min(
            top, max(1, r.choice((edge, edge, edge, r.randint(1, top), r.randint(1, top), top - r.randrange(3), 1)))
        )
        high = min(top, r.choice((low, low + 1, r.randint(low, top), r.randint(low, top), top)))
        boards.append((low, high) if r.random() < 0.5 else (high, low))
    return {"k": k, "boards": tuple(boards)}


def write(k, boards):
    return f"{len(boards)} {k}\n" + "".join(f"{n} {m}\n" for n, m in boards)
