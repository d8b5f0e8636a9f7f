"""A subtree of odd size passes the choice on. The chooser takes the even ones that pay, then the odd ones go by turns,
best first, and who has the choice after that takes the other even ones."""

SOURCE = "AtCoder ARC112 C, DFS Game"
KIND = "tree"
SECONDS = 2
SAMPLES = [
    ("10\n1 2 3 4 5 6 7 8 9\n", "10\n"),
    ("5\n1 2 3 1\n", "2\n"),
    ("10\n1 1 3 1 3 6 7 6 6\n", "5\n"),
]


def answer(p):
    n = len(p) + 1
    size = [1] * (n + 1)
    odd, even = [[] for _ in size], [[] for _ in size]
    for vertex in range(n, 0, -1):
        turns = sorted(odd[vertex])
        # The lead, in this subtree, of who takes its top coin.
        lead = 1 + sum(turns[::2]) - sum(turns[1::2])
        lead += sum(-x if x > 0 and len(turns) % 2 else x for x in even[vertex])
        if vertex > 1:
            parent = p[vertex - 2]
            size[parent] += size[vertex]
            (odd if size[vertex] % 2 else even)[parent].append(lead)
    return (n + lead) // 2


def make(r, size):
    if size == "small":
        n = r.randint(2, 11)
    elif size == "medium":
        n = r.randint(12, 400)
    else:
        n = r.choice((10**5, 10**5, 10**5 - 1))
    spine, legs = r.randint(n // 2, n), r.randint(2, 6)
    parent = r.choice(
        (
            lambda i: i - 1,  # path
            lambda i: 0,  # star
            lambda i: (i - 1) // legs,  # complete
            lambda i: r.randrange(i),  # shallow
            lambda i: r.randrange(i),
            lambda i: r.randrange(max(0, i - legs), i),  # deep
            lambda i: i - 1 if i < spine else r.randrange(spine),  # caterpillar
            lambda i: i - 1 if r.random() < 0.6 else r.randrange(i),  # joined paths
            lambda i: 0 if r.random() < 0.2 else r.randrange(max(0, i - 2), i),  # many subtrees at the root
        )
    )
    return {"p": tuple(parent(i) + 1 for i in range(1, n))}


def write(p):
    return f"{len(p) + 1}\n{' '.join(map(str, p))}\n"
