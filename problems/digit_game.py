"""Codeforces 1419A Digit Game: P1 marks odd places, P2 even; P1 wins if the last digit is odd."""

ALPHABET = "0123456789"
LAYOUT = "T n s[n]"


def start(s: str):
    return tuple(sorted(map(int, s[::2]))), tuple(sorted(map(int, s[1::2])))


def outcome(odd, even, *, player):
    if len(odd) + len(even) == 1:
        return "win" if ((odd + even)[0] % 2 == 1) == (player == 1) else "loss"
    return None


def moves(odd, even, *, player):
    if player == 1:
        for i in range(len(odd)):
            yield odd[:i] + odd[i + 1 :], even
    else:
        for i in range(len(even)):
            yield odd, even[:i] + even[i + 1 :]


def valid(s):
    return 1 <= len(s) <= 1000 and s.isdigit() and s[0] != "0"


def formula(s):
    if len(s) % 2:
        return any(int(c) % 2 for c in s[::2])
    return all(int(c) % 2 for c in s[1::2])
