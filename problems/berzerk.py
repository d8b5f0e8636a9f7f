"""Codeforces 786A Berzerk, one step each plus a step of 1: push the monster round n planets into planet 0."""

from collections import deque


def moves(pos: int, *, n: int, a: int, b: int, player):
    if pos != 0:
        yield (pos + 1) % n
        yield (pos + (a if player == 1 else b)) % n


def valid(pos, *, n, a, b):
    return n <= 7000 and all(1 <= x < n for x in (pos, a, b))


def formula(pos, *, n, a, b):
    steps = [{1, a}, {1, b}]
    win = {(0, 0): False, (0, 1): False}
    left = [[len(s)] * n for s in steps]
    todo = deque(win)
    while todo:
        p, t = todo.popleft()
        for s in steps[1 - t]:
            u = (p - s) % n, 1 - t
            if u not in win:
                left[u[1]][u[0]] -= 1
                if not win[p, t] or left[u[1]][u[0]] == 0:
                    win[u] = not win[p, t]
                    todo.append(u)
    return "draw" if (pos, 0) not in win else "P1" if win[pos, 0] else "P2"
