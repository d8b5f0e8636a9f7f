"""A Lot of Games (Codeforces 455B): add a letter to a word, which must stay a prefix of one of the strings. Who cannot
loses that game and starts the next. The winner of game k wins the match."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n k / words[n]"
LIMITS = {"n": (1, 10**5), "k": (1, 10**9), "len(words)": (1, 10**5)}
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
SAY = ("First", "Second")


def start(*, words: tuple[str, ...], k: int):
    return "", 1


def moves(word, game, *, words, k):
    longer = sorted({w[: len(word) + 1] for w in words if w.startswith(word) and w != word})
    for prefix in longer:
        yield prefix, game
    if not longer and game < k:
        yield Move(("", game + 1), again=True)


def valid(*, words):
    return sum(map(len, words)) <= 10**5
