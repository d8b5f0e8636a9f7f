"""g(x) is x / k where k divides x, else g(x - x // k - 1). Steps with the same quotient are taken at once."""

SOURCE = "AtCoder ARC091 F, Strange Nim"
KIND = "grundy"
SECONDS = 2
SAMPLES = [
    ("2\n5 2\n3 3\n", "Aoki\n"),
    ("3\n28 3\n16 4\n19 2\n", "Aoki\n"),
    ("4\n3141 59\n26535 897\n93 23\n8462 64\n", "Takahashi\n"),
]


def _grundy(x, k):
    while rest := x % k:
        step = x // k + 1
        x -= (rest + step - 1) // step * step
    return x // k


def _total(piles):
    total = 0
    for x, k in piles:
        total ^= _grundy(x, k)
    return total


def answer(a, k):
    return "P1" if _total(zip(a, k, strict=False)) else "P2"


def make(r, size):
    if size == "small":
        n, top, most = r.randint(1, 3), r.choice((6, 12, 16)), r.choice((3, 5))
    elif size == "medium":
        n, top, most = r.randint(4, 40), r.choice((100, 2000, 10**5)), r.choice((3, 20, 300))
    else:
        n, top, most = r.choice((200, 200, 199)), 10**9, r.choice((5, 1000, 50000, 50000, 10**7, 10**9))
    low = r.choice((1, top // 2))
    piles = [(r.randint(low, top), r.randint(1, most)) for _ in range(n)]
    if n > 1 and r.random() < 0.5:
        # The last pile cancels the others.
        need = _total(piles[:-1])
        if 0 < need <= top:
            k = r.randint(1, min(most, top // need))
            x = need * k
            while k > 1 and r.random() < 0.9:
                up = x + x // (k - 1) + 1
                if up > top:
                    break
                x = up
            piles[-1] = (x, k)
    r.shuffle(piles)
    a, k = zip(*piles, strict=False)
    return {"a": a, "k": k}


def write(a, k):
    return f"{len(a)}\n" + "".join(f"{x} {y}\n" for x, y in zip(a, k, strict=False))
