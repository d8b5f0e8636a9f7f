"""On the trie, find whether the first player can force a win, and whether a loss."""

SOURCE = "Codeforces 455B, A Lot of Games"
KIND = "dp"
SECONDS = 1
SAMPLES = [
    ("2 3\na\nb\n", "First\n"),
    ("3 1\na\nb\nc\n", "First\n"),
    ("1 2\nab\n", "Second\n"),
]


def answer(words, k):
    trie = [{}]
    for word in words:
        node = 0
        for c in word:
            if c not in trie[node]:
                trie[node][c] = len(trie)
                trie.append({})
            node = trie[node][c]
    win, lose = [False] * len(trie), [True] * len(trie)
    for node in reversed(range(len(trie))):
        if trie[node]:
            win[node] = not all(win[child] for child in trie[node].values())
            lose[node] = not all(lose[child] for child in trie[node].values())
    return "P1" if win[0] and (lose[0] or k % 2) else "P2"


def make(r, size):
    total = {"small": 20, "medium": 600, "full": 10**5}[size]
    longest = r.choice({"small": (3, 4, 5), "medium": (6, 20, 100), "full": (3, 10, 25, 1000, 50000)}[size])
    n = total // longest if size == "full" else r.randint(1, total // longest)
    letters = "abcdefghijklmnopqrstuvwxyz"[: r.choice((2, 2, 3, 26))]
    shortest = r.choice((1, longest - 1, longest))
    words = tuple("".join(r.choices(letters, k=r.randint(shortest, longest))) for _ in range(n))
    return {"words": words, "k": r.randint(1, {"small": 6, "medium": 1000, "full": 10**9}[size])}


def write(words, k):
    return f"{len(words)} {k}\n" + "\n".join(words) + "\n"
