"""P2 wins when the halves' sums are equal with each ? counted as 4.5."""

SOURCE = "Codeforces 1215D, Ticket Game"
KIND = "closed"
SECONDS = 1
SAMPLES = [
    ("4\n0523\n", "Bicarp\n"),
    ("2\n??\n", "Bicarp\n"),
    ("8\n?054??0?\n", "Bicarp\n"),
    ("6\n???00?\n", "Monocarp\n"),
]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _gap(s):
    worth = [9 if c == "?" else 2 * int(c) for c in s]
    return sum(worth[: len(s) // 2]) - sum(worth[len(s) // 2 :])


def answer(s):
    return "P1" if _gap(s) else "P2"


def make(r, size):
    half = _size(r, size, 1, 4, 200, 10**5)
    s = r.choices("0123456789", k=2 * half)
    for i in r.sample(
        range(2 * half), 2 * (min(half, r.choice((0, 1, 1, 1, 1, 2))) if size == "small" else r.randint(0, half))
    ):
        s[i] = "?"
    if r.random() < 0.8:
        need = r.choice((0, 0, 0, 0, 1, -1)) - _gap(s) // 2
        for i in r.sample(range(2 * half), 2 * half):
            if need and s[i] != "?":
                sign, old = 1 if i < half else -1, int(s[i])
                new = max(0, min(9, old + sign * need))
                s[i], need = str(new), need - sign * (new - old)
    return {"s": "".join(s)}


def write(s):
    return f"{len(s)}\n{s}\n"
