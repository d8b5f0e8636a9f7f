"""LeetCode 2038: Alice removes an A between two As, Bob a B between two Bs."""

ALPHABET = "AB"


def moves(colors: str, *, player):
    mine = "AAA" if player == 1 else "BBB"
    for i in range(1, len(colors) - 1):
        if colors[i - 1 : i + 2] == mine:
            yield colors[:i] + colors[i + 1 :]


def valid(colors):
    return len(colors) >= 1 and set(colors) <= set("AB")


def formula(colors):
    t = [colors[i : i + 3] for i in range(len(colors) - 2)]
    return t.count("AAA") > t.count("BBB")
