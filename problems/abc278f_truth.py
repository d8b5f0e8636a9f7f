"""A table over the set of used words and the last letter."""

from functools import cache

SOURCE = "AtCoder ABC278 F, Shiritori"
KIND = "dp"
SECONDS = 2
SAMPLES = [("6\nenum\nfloat\nif\nmodint\ntakahashi\ntemplate\n", "First\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def answer(words):
    @cache
    def wins(used, last):
        return any(
            not used >> i & 1 and last in ("", w[0]) and not wins(used | 1 << i, w[-1]) for i, w in enumerate(words)
        )

    return "P1" if wins(0, "") else "P2"


def make(r, size):
    n, words = _size(r, size, 1, 7, 13, 16), {}
    letters = r.sample("abcdefghijklmnopqrstuvwxyz", r.choice((1, 2, 2, 3, 3, 4, 6)))
    while len(words) < n:
        middle = "".join(r.choices("abcdefghijklmnopqrstuvwxyz", k=r.randint(0, 8)))
        words[r.choice(letters) + (middle + r.choice(letters)) * (r.random() < 0.9)] = None
    return {"words": tuple(words)}


def write(words):
    return f"{len(words)}\n" + "".join(w + "\n" for w in words)
