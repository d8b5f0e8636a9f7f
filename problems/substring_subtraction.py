"""Codeforces 1673A Subtle Substring Subtraction: Alice removes even substrings, Bob odd ones."""

from perfectplay import Move

SCORING = True


def moves(s: str, *, player):
    if not s:
        return
    if player == 1:
        yield Move(s)
    for i in range(len(s)):
        for j in range(i + (2 if player == 1 else 1), len(s) + 1, 2):
            yield Move(s[:i] + s[j:], gain=sum(ord(c) - 96 for c in s[i:j]))


def valid(s):
    return 1 <= len(s) <= 200000 and all("a" <= c <= "z" for c in s)


def formula(s):
    v = [ord(c) - 96 for c in s]
    return sum(v) if len(v) % 2 == 0 else sum(v) - 2 * min(v[0], v[-1])
