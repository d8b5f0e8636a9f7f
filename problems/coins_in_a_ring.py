"""POJ 2484 A Funny Game: take one coin or two adjacent ones from a ring of n, leaving a gap."""


def start(n: int):
    return (-n,)  # A negative size is a ring, which the first move opens into one row.


def moves(rows):
    for i, size in enumerate(rows):
        for kept in range(max(0, abs(size) - 2), abs(size)):
            for left in range(1 if size < 0 else kept // 2 + 1):
                yield (*rows[:i], left, *rows[i + 1 :], kept - left)


def parts(rows):
    return [(size,) for size in rows]


def valid(n):
    return n > 0


def formula(n):
    return n < 3
