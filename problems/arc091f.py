"""Strange Nim (AtCoder ARC091 F): pile i starts with a[i] stones. From a pile i that now has x stones, remove between
1 and x // k[i]. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / (a k)[n]"
LIMITS = {"n": (1, 200), "a": (1, 10**9), "k": (1, 10**9)}
SAY = ("Takahashi", "Aoki")


def start(a: tuple[int, ...], k: tuple[int, ...]):
    return tuple(zip(a, k, strict=False))


def moves(piles):
    for i, (stones, k) in enumerate(piles):
        for take in range(1, stones // k + 1):
            yield (*piles[:i], (stones - take, k), *piles[i + 1 :])
