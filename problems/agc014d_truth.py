"""P2 wins exactly when the tree has a perfect matching."""

SOURCE = "AtCoder AGC014 D, Black and White Tree"
KIND = "tree"
SECONDS = 2
SAMPLES = [
    ("3\n1 2\n2 3\n", "First\n"),
    ("4\n1 2\n2 3\n2 4\n", "First\n"),
    ("6\n1 2\n2 3\n3 4\n2 5\n5 6\n", "Second\n"),
]


def _size(r, size, low, small, medium, full):
    if size == "small":
        return r.randint(low, small)
    if size == "medium":
        return r.randint(small + 1, medium)
    return full - r.choice((0, 0, 0, 1, 1, 2))


def _line(values):
    return " ".join(map(str, values)) + "\n"


def _links(r, n):
    spine = r.randint(1, max(1, n))
    parent = r.choice(
        (
            lambda i: i - 1,
            lambda i: 0,
            lambda i: (i - 1) // 2,
            r.randrange,
            r.randrange,
            lambda i: r.randrange(max(0, i - 3), i),
            lambda i: max(0, i - 3),
            lambda i: i - 1 if i < spine else r.randrange(spine),
        )
    )
    return [(parent(i), i) for i in range(1, n)]


def _named(r, links):
    names = r.sample(range(1, len(links) + 2), len(links) + 1)
    edges = [(names[p], names[q]) if r.random() < 0.5 else (names[q], names[p]) for p, q in links]
    r.shuffle(edges)
    return tuple(edges)


def _walk(edges, root):
    """The vertices in breadth-first order, and their parents."""
    near = [[] for _ in range(len(edges) + 2)]
    for p, q in edges:
        near[p].append(q)
        near[q].append(p)
    order, parent = [root], [0] * len(near)
    for here in order:
        for to in near[here]:
            if to != parent[here]:
                parent[to] = here
                order.append(to)
    return order, parent


def answer(edges):
    order, parent = _walk(edges, 1)
    used = {0}
    for v in reversed(order):
        if v not in used:
            if parent[v] in used:
                return "P1"
            used.add(parent[v])
    return "P2"


def make(r, size):
    n = _size(r, size, 2, 8, 400, 10**5)
    if r.random() < 0.3:
        return {"edges": _named(r, _links(r, n))}
    links = [(2 * p + r.randrange(2), 2 * q) for p, q in _links(r, n // 2)] + [(i, i + 1) for i in range(0, n - 1, 2)]
    if r.random() < 0.3:
        links[-1] = r.randrange(links[-1][1]), links[-1][1]
    return {"edges": _named(r, links)}


def write(edges):
    return f"{len(edges) + 1}\n" + "".join(_line(edge) for edge in edges)
