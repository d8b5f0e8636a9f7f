"""Bob escapes if he survives the first jump, and both his jump and the diameter exceed twice Alice's."""

SOURCE = "Codeforces 1404B, Tree Tag"
KIND = "tree"
SECONDS = 1
SAMPLES = [
    ("2\n4 3 2 1 2\n1 2\n1 3\n1 4\n6 6 1 2 5\n1 2\n6 5\n2 3\n3 4\n4 5\n", "Alice\nBob\n"),
]


def _near(edges):
    near = [[] for _ in range(len(edges) + 2)]
    for u, v in edges:
        near[u].append(v)
        near[v].append(u)
    return near


def _tree(r, n):
    spine = r.randint(1, n)
    parent = r.choice(
        (
            lambda i: i - 1,  # path
            lambda i: 0,  # star
            lambda i: (i - 1) // 2,  # binary
            lambda i: r.randrange(i),  # shallow
            lambda i: r.randrange(max(0, i - 3), i),  # deep
            lambda i: i - 1 if i < spine else r.randrange(spine),  # caterpillar
            lambda i: max(0, i - 3),  # spider
        )
    )
    names = [1, *r.sample(range(2, n + 1), n - 1)]
    edges = [(names[parent(i)], names[i])[:: r.choice((1, -1))] for i in range(1, n)]
    r.shuffle(edges)
    return tuple(edges)


def _distances(near, source):
    distance, queue = {source: 0}, [source]
    for here in queue:
        for to in near[here]:
            if to not in distance:
                distance[to] = distance[here] + 1
                queue.append(to)
    return distance


def answer(a, b, da, db, edges):
    near = _near(edges)
    distance = _distances(near, a)
    diameter = max(_distances(near, max(distance, key=distance.get)).values())
    return "P1" if distance[b] <= da or min(db, diameter) <= 2 * da else "P2"


def make(r, size):
    n = r.choice({"small": (2, 3, *range(4, 11), 7, 8, 9), "medium": range(12, 300), "full": (99999, 10**5)}[size])
    edges = _tree(r, n)
    a, b = r.sample(range(1, n + 1), 2)
    near = _near(edges)
    distance = _distances(near, a)
    half = max(_distances(near, max(distance, key=distance.get)).values()) // 2
    da = max(1, r.choice((half, half - 1, r.randint(0, half), distance[b] - 1, 1)))
    db = min(n - 1, r.choice((2 * da, 2 * da + 1, 2 * da + 1, n - 1, r.randint(1, n - 1))))
    return {"a": a, "b": b, "da": da, "db": db, "edges": edges}


def write(a, b, da, db, edges):
    return f"{len(edges) + 1} {a} {b} {da} {db}\n" + "".join(f"{u} {v}\n" for u, v in edges)
