"""Codeforces 1398B: delete a block of equal characters; score the ones deleted. Answer: Alice minus Bob."""

from perfectplay import Move

SCORING = True
ALPHABET = "01"


def moves(s: str):
    for i in range(len(s)):
        j = i
        while j < len(s) and s[j] == s[i]:
            j += 1
            yield Move(s[:i] + s[j:], gain=s[i:j].count("1"))


def valid(s):
    return 1 <= len(s) <= 100


def formula(s):
    runs = sorted(map(len, s.split("0")), reverse=True)
    return sum(runs[::2]) - sum(runs[1::2])
