"""Bob wins only if b is a or its reverse."""

SOURCE = "Codeforces 2002B, Removals Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [("2\n2\n1 2\n1 2\n3\n1 2 3\n2 3 1\n", "Bob\nAlice\n")]


def answer(a, b):
    return "P2" if a in (b, b[::-1]) else "P1"


def make(r, size):
    if size == "small":
        n = r.randint(1, 9)
    elif size == "medium":
        n = r.randint(10, 400)
    else:
        n = r.choice((3 * 10**5, 3 * 10**5 - 1))
    a = r.sample(range(1, n + 1), n) if r.random() < 0.85 else list(range(1, n + 1))
    b = a[:: r.choice((1, -1))]
    style = r.randrange(7)
    if style == 0:
        r.shuffle(b)
    elif style == 1:
        i = r.randrange(n)
        b[i - 1], b[i] = b[i], b[i - 1]
    elif style == 2:
        i = r.randint(0, n // 2)
        b[i : n - i] = b[i : n - i][::-1]
    elif style == 3:
        i = r.randrange(n)
        b = b[i:] + b[:i]
    return {"a": tuple(a), "b": tuple(b)}


def write(a, b):
    return f"{len(a)}\n{' '.join(map(str, a))}\n{' '.join(map(str, b))}\n"
