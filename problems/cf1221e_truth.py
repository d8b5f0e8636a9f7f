"""P2 wins with a run that only he can use, or one of 2b that P1 leaves him. Otherwise each run is one move."""

SOURCE = "Codeforces 1221E, Game With String"
KIND = "scan"
SECONDS = 3
SAMPLES = [("3\n3 2\nXX......XX...X\n4 2\nX...X.X..X\n5 3\n.......X..X\n", "YES\nNO\nYES\n")]


def answer(a, b, s):
    runs = sorted(len(run) for run in s.split("X") if len(run) >= b)
    if not runs or runs[0] < a:
        return "P2"
    longest = runs.pop()
    if runs and runs[-1] >= 2 * b:
        return "P2"
    for left in range(longest - a + 1):
        parts = [part for part in (left, longest - a - left) if part >= b]
        if all(a <= part < 2 * b for part in parts) and (len(runs) + len(parts)) % 2 == 0:
            return "P1"
    return "P2"


def make(r, size):
    if size == "small":
        n, b = r.randint(1, 22), r.choice((1, 2, 2, 3, 3, 4))
    elif size == "medium":
        n = r.randint(30, 600)
        b = r.randint(2, r.choice((5, n // 8)))
    else:
        n, b = 3 * 10**5, r.randint(2, r.choice((5, 300, 30000)))
    a = b + r.randint(1, r.choice((max(1, b - 1),) * 5 + (2 * b,)))
    if r.random() < 0.1:
        return {"a": a, "b": b, "s": "".join(r.choices(".X", (4, 1), k=n))}
    runs = []
    if r.random() < 0.7:
        runs.append(r.choice((r.randint(2 * b, a + 4 * b), a + 2 * b - 2, a + 3 * b - 2, a + 4 * b - 2, 2 * a, 3 * a)))
    if r.random() < 0.2:
        runs.append(r.choice((b, a - 1, 2 * b)))
    used = sum(runs) + len(runs)
    while True:
        run = r.randint(a, 2 * b - 1) if a < 2 * b and r.random() < 0.7 else r.randrange(b)
        used += run + 1
        if used > n:
            break
        runs.append(run)
    r.shuffle(runs)
    return {"a": a, "b": b, "s": "X".join("." * run for run in runs).ljust(n, "X")[:n]}


def write(a, b, s):
    return f"{a} {b}\n{s}\n"
