"""Ann wins where a smaller letter stands earlier. The judge wants a word for every place, so `answer` gives a tuple."""

from itertools import accumulate

SOURCE = "Codeforces 1220C, Substring Game in the Lesson"
KIND = "scan"
SECONDS = 2
SAMPLES = [
    ("abba\n", "Mike\nAnn\nAnn\nMike\n"),
    ("cba\n", "Mike\nMike\nMike\n"),
]


def answer(s):
    return tuple("Ann" if least < c else "Mike" for c, least in zip(s, accumulate(s, min), strict=False))


def make(r, size):
    n = r.randint(*{"small": (1, 9), "medium": (10, 200), "full": (499999, 500000)}[size])
    s = r.choices("abcdefghijklmnopqrstuvwxyz"[: r.choice((2, 3, 5, 26, 26))], k=n)
    if r.random() < 0.4:
        s.sort(reverse=True)
        for _ in range(n // 10 + 1):
            i = r.randrange(n)
            s[i] = s[r.randint(0, i)]
    return {"s": "".join(s)}


def write(s):
    return s + "\n"
