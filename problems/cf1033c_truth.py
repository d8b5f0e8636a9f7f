"""Solve cells by falling value; stepping by a[i] makes the work a harmonic sum."""

SOURCE = "Codeforces 1033C, Permutation Game"
KIND = "dp"
SECONDS = 1
SAMPLES = [("8\n3 6 5 4 2 7 1 8\n", "BAAAABAB\n"), ("15\n3 11 2 5 10 9 7 13 15 8 4 12 6 1 14\n", "ABAAAABBBAABAAB\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    result = ["?"] * len(a)
    for i in sorted(range(len(a)), key=a.__getitem__, reverse=True):
        result[i] = "A" if "B" in result[i % a[i] :: a[i]] else "B"
    return "".join(result)


def make(r, size):
    n = _size(r, size, 1, 12, 400, 10**5)
    a = r.sample(range(1, n + 1), n)
    return {"a": tuple(sorted(a, reverse=r.random() < 0.5) if r.random() < 0.15 else a)}


def write(a):
    return f"{len(a)}\n" + _line(a)
