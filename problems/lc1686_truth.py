"""Both take stones in falling order of the two values' sum."""

SOURCE = "LeetCode 1686, Stone Game VI"
KIND = "greedy"
SECONDS = 2  # The judge publishes none.
SAMPLES = [
    ("1\n2\n1 3\n2\n2 1\n", "1\n"),
    ("1\n2\n1 2\n2\n3 1\n", "0\n"),
    ("1\n3\n2 4 3\n3\n1 6 7\n", "-1\n"),
]


def _lead(alice, bob):
    return sum(sorted((a + b for a, b in zip(alice, bob, strict=False)), reverse=True)[::2]) - sum(bob)


def answer(alice, bob):
    lead = _lead(alice, bob)
    return "P1" if lead > 0 else "P2" if lead < 0 else "draw"


def make(r, size):
    if size == "small":
        n, top = r.randint(1, 8), r.choice((3, 9, 100))
    elif size == "medium":
        n, top = r.randint(9, 400), r.choice((5, 100, 100))
    else:
        n, top = r.choice((10**5,) * 4 + (10**5 - 1,) * 3 + (r.randint(1, 3),)), 100
    values = r.choice((range(1, top + 1),) * 4 + ((1, top), range(top - 2, top + 1)))
    alice, bob = r.choices(values, k=n), r.choices(values, k=n)
    if r.random() < 0.15:
        bob = [top + 1 - a for a in alice]
    if r.random() < 0.75:
        # Moving worth between the players keeps each stone's sum, and brings the lead to -1, 0 or 1.
        need = r.randint(-1, 1) - _lead(alice, bob)
        for i in r.sample(range(n), n):
            step = max(1 - alice[i], bob[i] - top, min(need, top - alice[i], bob[i] - 1))
            alice[i], bob[i], need = alice[i] + step, bob[i] - step, need - step
            if not need:
                break
    return {"alice": tuple(alice), "bob": tuple(bob)}


def write(alice, bob):
    return "".join(f"{len(values)}\n{' '.join(map(str, values))}\n" for values in (alice, bob))
