FORMAT = 2
LAYOUT = "n / words[n]"
LIMITS = {"n": (1, 5), "len(words)": (1, 4)}
ALPHABET = "AB"


def after(words, letter):
    return tuple(word[1:] for word in words if word[0] == letter)


def moves(words: tuple[str, ...]):
    for letter in ALPHABET:
        rest = after(words, letter)
        if rest and "" not in rest:
            yield rest


def answer(solve, words):
    return " ".join(
        c for c in ALPHABET if after(words, c) and "" not in after(words, c) and solve(after(words, c)).answer == "P2"
    )
