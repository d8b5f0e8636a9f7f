"""Codeforces 1373B: delete two different adjacent characters."""

ALPHABET = "01"


def moves(s: str):
    for i in range(len(s) - 1):
        if s[i] != s[i + 1]:
            yield s[:i] + s[i + 2 :]


def valid(s):
    return 1 <= len(s) <= 100


def formula(s):
    return min(s.count("0"), s.count("1")) % 2 == 1
