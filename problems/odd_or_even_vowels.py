"""LeetCode 3227: P1 removes a substring with an odd number of vowels, P2 one with an even number."""

from itertools import combinations


def moves(s: str, *, player):
    for i, j in combinations(range(len(s) + 1), 2):
        if sum(c in "aeiou" for c in s[i:j]) % 2 == player % 2:
            yield s[:i] + s[j:]


def formula(s):
    return any(c in "aeiou" for c in s)
