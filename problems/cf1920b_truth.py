"""Alice removes some of the largest numbers, and Bob negates the x largest left. Prefix sums try each count."""

from itertools import accumulate

SOURCE = "Codeforces 1920B, Summation Game"
KIND = "greedy"
SECONDS = 1
SAMPLES = [
    (
        "8\n1 1 1\n1\n4 1 1\n3 1 2 4\n6 6 3\n1 4 3 2 5 6\n6 6 1\n3 7 3 3 32 15\n8 5 3\n5 5 3 3 3 2 9 9\n"
        "10 6 4\n1 8 2 9 3 3 4 5 3 200\n2 2 1\n4 3\n2 1 2\n1 3\n",
        "0\n2\n0\n3\n-5\n-9\n0\n-1\n",
    ),
]


def answer(k, x, a):
    sums = [0, *accumulate(sorted(a, reverse=True))]
    return max(sums[-1] + sums[i] - 2 * sums[min(len(a), i + x)] for i in range(k + 1))


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 7), r.choice((3, 10, 100))
    elif size == "medium":
        n, top = r.randint(8, 400), r.choice((10, 1000))
    else:
        n, top = r.choice((2 * 10**5, 2 * 10**5, 2 * 10**5 - 1)), 1000
    k, x = (r.choice((r.randint(1, n),) * 3 + (r.randint(1, n // 8 + 1),) * 2 + (1, n)) for _ in range(2))
    power = r.choice((1, 1, 3, 10, 0.1))
    return {"k": k, "x": x, "a": tuple(1 + int(top * r.random() ** power) % top for _ in range(n))}


def write(k, x, a):
    return f"{len(a)} {k} {x}\n{' '.join(map(str, a))}\n"
