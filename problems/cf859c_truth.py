"""From the right, the token holder's lead becomes abs(slice - lead)."""

SOURCE = "Codeforces 859C, Pie Rules"
KIND = "dp"
SECONDS = 2
SAMPLES = [("3\n141 592 653\n", "653 733\n"), ("5\n10 21 10 21 10\n", "31 41\n")]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _values(r, size, n, low, high, small):
    top = (
        r.choice(small)
        if size == "small"
        else r.choice((min(high, 30), min(high, 1000), high))
        if size == "medium"
        else high
    )
    low = max(low, -top)
    pool = r.choice((range(low, top + 1),) * 5 + ((low, top), range(max(low, top - 3), top + 1)))
    a = r.choices(pool, k=n)
    if r.random() < 0.15:
        a.sort(reverse=r.random() < 0.5)
    return tuple(a)


def _line(values):
    return " ".join(map(str, values)) + "\n"


def answer(a):
    lead = 0
    for x in reversed(a):
        lead = abs(x - lead)
    return (sum(a) - lead) // 2, (sum(a) + lead) // 2


def make(r, size):
    return {"a": _values(r, size, _size(r, size, 1, 10, 35, 50), 1, 10**5, (3, 9, 100))}


def write(a):
    return f"{len(a)}\n" + _line(a)
