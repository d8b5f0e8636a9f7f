"""Codeforces 1972B Coin Games: remove a coin that faces up from a ring, and flip its two neighbours."""

ALPHABET = "UD"


def moves(s: str):
    for i, coin in enumerate(s):
        if coin == "U":
            rest = list(s[i + 1 :] + s[:i])
            if rest:
                for end in (0, -1):
                    rest[end] = "D" if rest[end] == "U" else "U"
            yield "".join(rest)


def formula(s):
    return s.count("U") % 2
