"""Codeforces 1728D Letter Picking: take an end letter and prepend it; the smaller string wins."""

ALPHABET = "abc"


def start(s: str):
    return s, "", ""


def outcome(s, alice, bob):
    if not s:
        return "draw" if alice == bob else "win" if alice < bob else "loss"
    return None


def moves(s, alice, bob, *, player):
    for c, rest in ((s[0], s[1:]), (s[-1], s[:-1])):
        yield (rest, c + alice, bob) if player == 1 else (rest, alice, c + bob)


def valid(s):
    return 2 <= len(s) <= 2000 and len(s) % 2 == 0


def formula(s):
    i, j = 0, len(s) - 1
    while i < j and s[i] == s[j]:
        i, j = i + 1, j - 1
    t = s[i : j + 1]
    return "draw" if t[::2] == t[1::2] else "P1"
