"""Keep the set of wagons in which the stowaway can still be, minute by minute."""

SOURCE = "Codeforces 74B, Train"
KIND = "dp"
SECONDS = 2
SAMPLES = [("5 3 2\nto head\n0001001\n", "Stowaway\n"), ("3 2 1\nto tail\n0001\n", "Controller 2\n")]


def answer(n, m, k, direction, s):
    step, every, safe = -1 if direction == "head" else 1, (1 << n + 1) - 2, 1 << m
    for minute, idle in enumerate(s, 1):
        safe = every if idle == "1" else (safe | safe << 1 | safe >> 1) & every & ~(1 << k)
        k += step
        safe &= ~(1 << k)
        if not safe:
            return f"Controller {minute}"
        if k in (1, n):
            step = -step
    return "Stowaway"


def make(r, size):
    if size == "small":
        n, length = r.randint(2, 6), r.randint(1, 14)
    elif size == "medium":
        n, length = r.randint(5, 20), r.randint(20, 80)
    else:
        n, length = r.choice((50, 50, 50, 49, r.randint(2, 50))), r.choice((200, 200, 200, 199))
    m, k = r.sample(range(1, n + 1), 2)
    direction = "tail" if k == 1 else "head" if k == n else r.choice(("head", "tail"))
    s = ["1" if r.random() < chance else "0" for chance in [r.choice((0, 0, 0.3 / n, 1 / n, 0.5))] * (length - 1)] + [
        "1"
    ]
    # Put a station at the minute of capture, or just beside it, a few times over.
    for _ in range(r.choice((0, 1, 2, 3, 200))):
        said = answer(n, m, k, direction, s).split()
        if len(said) == 2:
            s[min(length - 1, max(0, int(said[1]) - 1 + r.choice((0, 0, 0, -1, 1))))] = "1"
    return {"n": n, "m": m, "k": k, "direction": direction, "s": "".join(s)}


def write(n, m, k, direction, s):
    return f"{n} {m} {k}\nto {direction}\n{s}\n"
