"""Bob gets every larger side, except that he gives up the least gap if an odd number of them begin face up."""

SOURCE = "AtCoder ARC164 C, Reversible Card Game"
KIND = "greedy"
SECONDS = 2
SAMPLES = [
    ("3\n6 4\n2 1\n5 3\n", "12\n"),
    (
        "5\n166971716 552987438\n219878198 619875818\n918378176 518975015\n610749017 285601372\n701849287 307601390\n",
        "3078692091\n",
    ),
]


def answer(a, b):
    total = sum(map(max, a, b))
    if sum(up > down for up, down in zip(a, b, strict=False)) % 2:
        total -= min(abs(up - down) for up, down in zip(a, b, strict=False))
    return total


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 5), r.choice((3, 9, 30))
    elif size == "medium":
        n, top = r.randint(6, 400), r.choice((10, 1000, 10**6))
    else:
        n, top = r.choice((2 * 10**5,) * 4 + (2 * 10**5 - 1,) * 3 + (r.randint(1, 3),)), 10**9
    gap = r.choice((0, 1, top // 3, top // 3, top // 2, top - 1))
    share = r.choice((0, 0.5, 0.5, 0.5, 1))
    cards = []
    for _ in range(n):
        low = r.randint(1, top - gap)
        high = r.randint(low + gap, top)
        cards.append((high, low) if r.random() < share else (low, high))
    if r.random() < 0.5:
        at = r.randrange(n)
        cards[at] = cards[at][::-1]
    if r.random() < 0.15:
        cards[r.randrange(n)] = (r.randint(1, top),) * 2
    a, b = zip(*cards, strict=False)
    return {"a": a, "b": b}


def write(a, b):
    return f"{len(a)}\n" + "".join(f"{up} {down}\n" for up, down in zip(a, b, strict=False))
