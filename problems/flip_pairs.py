"""Turn two adjacent x's of a string into o's."""


def moves(s: str):
    for i in range(len(s) - 1):
        if s[i : i + 2] == "xx":
            yield s[:i] + "oo" + s[i + 2 :]
