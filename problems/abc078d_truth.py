"""P1 draws every card, or all but the last."""

SOURCE = "AtCoder ABC078 D, ABS"
KIND = "closed"
SECONDS = 2
SAMPLES = [
    ("3 100 100\n10 1000 100\n", "900\n"),
    ("3 100 1000\n10 100 100\n", "900\n"),
    ("5 1 1\n1 1 1 1 1\n", "0\n"),
    ("1 1 1\n1000000000\n", "999999999\n"),
]


def answer(z, w, a):
    return max(abs(a[-1] - other) for other in (w, *a[-2:]))


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 9), r.choice((3, 10, 100))
    elif size == "medium":
        n, top = r.randint(10, 200), r.choice((10, 1000, 10**6))
    else:
        n, top = r.choice((2000,) * 4 + (1999,) * 3 + (r.randint(1, 2),)), 10**9
    a = [r.randint(1, top) for _ in range(n)]
    if r.random() < 0.2:
        a.sort(reverse=r.random() < 0.5)
    return {"z": r.randint(1, top), "w": r.choice((r.randint(1, top),) * 4 + (1, top, a[-1])), "a": tuple(a)}


def write(z, w, a):
    return f"{len(a)} {z} {w}\n{' '.join(map(str, a))}\n"
