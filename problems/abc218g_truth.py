"""Minimax over the tree. A Fenwick tree counts the values on the path from the root, and gives each leaf's median."""

SOURCE = "AtCoder ABC218 G, Game on Tree 2"
KIND = "tree"
SECONDS = 2
SAMPLES = [
    ("5\n2 4 6 8 10\n4 5\n3 4\n1 5\n2 4\n", "7\n"),
    ("5\n6 4 6 10 8\n1 4\n1 2\n1 5\n1 3\n", "8\n"),
    ("6\n2 2 6 4 6 6\n1 2\n2 3\n4 6\n2 5\n2 6\n", "2\n"),
]


def answer(a, edges):
    near = [[] for _ in range(len(a) + 1)]
    for u, v in edges:
        near[u].append(v)
        near[v].append(u)
    values = sorted(set(a))
    rank = {value: i for i, value in enumerate(values, 1)}
    size = 1 << len(values).bit_length()
    counts = [0] * size

    def add(vertex, change):
        i = rank[a[vertex - 1]]
        while i < size:
            counts[i] += change
            i += i & -i

    def smallest(skip):
        i, step = 0, size >> 1
        while step:
            if counts[i + step] <= skip:
                i += step
                skip -= counts[i]
            step >>= 1
        return values[i]

    path = [(1, [])]  # Each vertex on the path, with the results of its finished children.
    add(1, 1)
    while True:
        vertex, results = path[-1]
        depth = len(path)
        if near[vertex]:
            child = near[vertex].pop()
            if depth == 1 or child != path[-2][0]:
                path.append((child, []))
                add(child, 1)
            continue
        if results:
            result = max(results) if depth % 2 else min(results)
        else:
            result = (smallest((depth - 1) // 2) + smallest(depth // 2)) // 2
        if depth == 1:
            return result
        add(vertex, -1)
        path.pop()
        path[-1][1].append(result)


def make(r, size):
    if size == "small":
        n, top = r.randint(2, 12), r.choice((3, 10, 30))
    elif size == "medium":
        n, top = r.randint(13, 400), r.choice((5, 500, 10**6))
    else:
        n, top = r.choice((10**5,) * 6 + (10**5 - 1,)), r.choice((5 * 10**8,) * 4 + (50,))
    spine, legs = r.randint(n // 2, n), r.randint(3, 5)
    parent = r.choice(
        (
            lambda i: i - 1,  # path
            lambda i: 0,  # star
            lambda i: (i - 1) // 2,  # binary
            lambda i: r.randrange(i),  # shallow
            lambda i: r.randrange(max(0, i - legs), i),  # deep
            lambda i: i - 1 if i < spine else r.randrange(spine),  # caterpillar
            lambda i: max(0, i - legs),  # spider
            lambda i: i - 1 if i < n // 2 else r.randrange(n // 2 - 1, i),  # a long stem, then a bush
            lambda i: min(i, spine) - 1,  # broom
        )
    )
    low = r.choice((1, 1, 1, 1, max(1, top - 9)))
    values = [2 * r.randint(low, top) for _ in range(n)]
    if r.random() < 0.2:
        values.sort(reverse=r.random() < 0.5)
    names = [1, *r.sample(range(2, n + 1), n - 1)] if r.random() < 0.8 else range(1, n + 1)
    edges = [tuple(sorted((names[parent(i)], names[i]))) for i in range(1, n)]
    r.shuffle(edges)
    return {"a": tuple(value for _, value in sorted(zip(names, values, strict=False))), "edges": tuple(edges)}


def write(a, edges):
    return f"{len(a)}\n{' '.join(map(str, a))}\n" + "".join(f"{u} {v}\n" for u, v in edges)
