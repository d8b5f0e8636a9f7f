"""Alice wins at once with at most k ones, and in the end if all of Bob's windows share a place."""

SOURCE = "Codeforces 2123D, Binary String Battle"
KIND = "scan"
SECONDS = 2
SAMPLES = [
    ("4\n5 2\n11011\n7 4\n1011011\n6 1\n010000\n4 1\n1111\n", "Bob\nAlice\nAlice\nBob\n"),
]


def answer(s, k):
    return "P1" if s.count("1") <= k or len(s) < 2 * k else "P2"


def make(r, size):
    n = r.randint(*{"small": (2, 7), "medium": (9, 300), "full": (199999, 200000)}[size])
    k = min(n - 1, r.choice((r.randint(1, n - 1), r.randint(1, n // 2), n // 2, n // 2 + 1)))
    ones = set(r.sample(range(n), r.choice((k, k + 1, r.randint(0, n), r.randint(k, n)))))
    return {"s": "".join("01"[i in ones] for i in range(n)), "k": k}


def write(s, k):
    return f"{len(s)} {k}\n{s}\n"
