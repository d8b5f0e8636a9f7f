"""Codeforces 1155B: erase digits in turn until 11 are left; Vasya wins if the first is 8."""

ALPHABET = "0123456789"


def outcome(s, *, player):
    if len(s) == 11:
        return "win" if (s[0] == "8") == (player == 1) else "loss"
    return None


def moves(s: str):
    for i in range(len(s)):
        yield s[:i] + s[i + 1 :]


def valid(s):
    return len(s) >= 13 and len(s) % 2 == 1


def formula(s):
    head = s[: len(s) - 10]
    return 2 * head.count("8") > len(head)
