"""Shiritori (AtCoder ABC278 F): choose an unused word that begins with the last letter of the word before. The first
word is free. Who cannot move loses."""

FORMAT = 2
LAYOUT = "n / words[n]"
LIMITS = {"n": (1, 16), "len(words)": (1, 10)}
SAY = ("First", "Second")
ALPHABET = "abcdefghijklmnopqrstuvwxyz"


def start(words: tuple[str, ...]):
    return words, ""


def moves(words, last):
    for i, word in enumerate(words):
        if not last or word[0] == last:
            yield words[:i] + words[i + 1 :], word[-1]


def valid(words):
    return len(set(words)) == len(words)
