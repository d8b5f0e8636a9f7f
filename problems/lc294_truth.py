"""Each run of pluses is a heap of Dawson's Kayles."""

SOURCE = "LeetCode 294, Flip Game II"
KIND = "grundy"
SECONDS = 2
SAMPLES = [
    ("1\n++++\n", "true\n"),
    ("1\n+\n", "false\n"),
]


def _mex(values):
    return next(g for g in range(len(values) + 1) if g not in values)


def answer(s):
    g = []
    for n in range(len(s) + 1):
        g.append(_mex({g[i] ^ g[n - 2 - i] for i in range(n - 1)}))
    total = 0
    for run in s.split("-"):
        total ^= g[len(run)]
    return "P1" if total else "P2"


def make(r, size):
    n = r.randint(*{"small": (1, 14), "medium": (15, 35), "full": (57, 60)}[size])
    density = r.choice((0.6, 0.8, 0.9, 0.95, 1))
    return {"s": "".join("+" if r.random() < density else "-" for _ in range(n))}


def write(s):
    return s + "\n"
