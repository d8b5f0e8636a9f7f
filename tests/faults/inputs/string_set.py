"""Take one stone, or as many as the commonest digit of n."""

FORMAT = 2


def moves(n: int):
    if n == 0:
        return
    s = str(n)
    commonest = int(max(set(s), key=s.count))
    yield n - 1
    if commonest:
        yield n - commonest
