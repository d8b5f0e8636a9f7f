"""Go back from the dead ends: a vertex wins at its first losing child, and loses at its last winning one."""

SOURCE = "a textbook problem"
KIND = "graph"
SECONDS = 2
SAMPLES = [("3 3 1\n1 2\n2 1\n2 3\n", "Lose\n"), ("2 2 1\n1 2\n2 1\n", "Draw\n")]


def answer(n, here, edges):
    parents, left = [[] for _ in range(n + 1)], [0] * (n + 1)
    for u, v in edges:
        parents[v].append(u)
        left[u] += 1
    solved = [v for v in range(1, n + 1) if not left[v]]
    result = dict.fromkeys(solved, "P2")
    for v in solved:
        for u in parents[v]:
            left[u] -= 1
            if u not in result and (result[v] == "P2" or not left[u]):
                result[u] = "P1" if result[v] == "P2" else "P2"
                solved.append(u)
    return result.get(here, "draw")


def make(r, size):
    n = {"small": r.randint(2, 8), "medium": r.randint(9, 400), "full": 2 * 10**5}[size]
    pairs = {tuple(r.sample(range(1, n + 1), 2)) for _ in range(r.randint(n, 2 * n))}
    edges = sorted(pairs)
    r.shuffle(edges)
    return {"n": n, "here": edges[0][0], "edges": tuple(edges)}


def write(n, here, edges):
    return f"{n} {len(edges)} {here}\n" + "".join(f"{u} {v}\n" for u, v in edges)
