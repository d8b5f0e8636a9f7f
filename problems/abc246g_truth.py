"""Binary search on the score. For each subtree, count the numbers that Aoki must have erased beforehand."""

from bisect import bisect_left

SOURCE = "AtCoder ABC246 G, Game on Tree 3"
KIND = "tree"
SECONDS = 6
SAMPLES = [
    ("7\n2 4 6 5 6 10\n1 2\n1 3\n2 4\n2 5\n5 6\n5 7\n", "5\n"),
]


def _row(numbers):
    return " ".join(map(str, numbers))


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


def answer(a, edges):
    near, order, parent = _near(edges), [1], [0] * (len(a) + 2)
    for here in order:
        for to in near[here]:
            if to != parent[here]:
                parent[to] = here
                order.append(to)

    def stopped(score):
        need = [0] * len(parent)
        for v in order[:0:-1]:
            need[parent[v]] += max(need[v] - 1, 0) + (a[v - 2] >= score)
        return need[1] <= 1

    scores = sorted(set(a))
    reached = bisect_left(scores, True, key=stopped)
    return scores[reached - 1] if reached else 0


def make(r, size):
    n = r.choice({"small": (2, 3, 4, 5, 6, 7, 7, 8, 8, 9), "medium": range(12, 300), "full": (199999, 200000)}[size])
    top = r.choice((4, 9, 30) if size == "small" else (100, 10**9, 10**9))
    return {"a": tuple(r.randint(1, top) for _ in range(n - 1)), "edges": _tree(r, n)}


def write(a, edges):
    return f"{len(a) + 1}\n{_row(a)}\n" + "".join(f"{u} {v}\n" for u, v in edges)
