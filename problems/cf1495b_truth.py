"""Only a peak wins whose two slopes are equal, of an even number of steps, and longer than every other slope."""

from itertools import groupby

SOURCE = "Codeforces 1495B, Let's Go Hiking"
KIND = "scan"
SECONDS = 1
SAMPLES = [("5\n1 2 5 4 3\n", "1\n"), ("7\n1 2 4 6 5 3 7\n", "0\n")]


def answer(p):
    slopes = [(up, len(list(steps))) for up, steps in groupby(x < y for x, y in zip(p, p[1:]))]
    most = max(length for _, length in slopes)
    at = [i for i, (_, length) in enumerate(slopes) if length == most]
    return int(most % 2 == 0 and len(at) == 2 and at[1] == at[0] + 1 and slopes[at[0]][0])


def _permutation(r, ups):
    """A random permutation that rises and falls as told."""
    heights = [0.0]
    for up in ups:
        heights.append(heights[-1] + (0.01 + r.random()) * (1 if up else -1))
    p = [0] * len(heights)
    for rank, i in enumerate(sorted(range(len(p)), key=heights.__getitem__), 1):
        p[i] = rank
    return tuple(p)


def make(r, size):
    n = {"small": r.randint(2, 14), "medium": r.randint(15, 400), "full": 10**5 - r.choice((0, 0, 1))}[size]
    if n < 5 or r.random() < 0.12:
        return {"p": tuple(r.choice((r.sample(range(1, n + 1), n), range(1, n + 1), range(n, 0, -1))))}
    widest = (n - 1) // 4
    slope = 2 * r.choice(
        (widest, r.randint(1, widest), r.randint(1, max(1, widest // 3)), min(widest, r.randint(1, 4)))
    )
    flaw = r.choice((None,) * 5 + ("odd", "uneven", "rival", "rival", "valley"))
    slope -= flaw == "odd"
    middle = [True] * slope + [False] * (slope - (flaw == "uneven"))
    spare = n - 1 - len(middle)
    before = r.choice((0, spare, r.randint(0, spare), r.randint(0, spare)))
    sides = []
    for room, up in ((before, False), (spare - before, True)):
        lengths = []
        while room:
            lengths.append(min(room, max(1, r.choice((slope - 1, r.randint(1, slope) - 1)))))
            if flaw == "rival" and room >= slope and (room < 3 * slope or r.random() < 0.1):
                lengths[-1], flaw = slope, None
            room -= lengths[-1]
        sides.append([up ^ (i % 2 == 1) for i, length in enumerate(lengths) for _ in range(length)])
    ups = sides[0][::-1] + middle + sides[1]
    return {"p": _permutation(r, [not up for up in ups] if flaw == "valley" else ups)}


def write(p):
    return f"{len(p)}\n{' '.join(map(str, p))}\n"
