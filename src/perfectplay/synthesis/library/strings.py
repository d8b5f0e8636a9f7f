"""From strings. Letters are only ever compared, so a formula does not lean on their codes."""

from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import counts, runs


def codes(text: str) -> Numbers:
    """The letters of {text}."""
    return [ord(letter) for letter in text]


def reversed_text(text: str) -> str:
    """{text} backwards."""
    return text[::-1]


def digits(text: str) -> Numbers:
    """The digits, with 0 for any other character, of {text}."""
    return [ord(letter) - ord("0") if letter >= "0" and letter <= "9" else 0 for letter in text]


def marks(text: str, wanted: str) -> Numbers:
    """The marks (1 for {wanted}, else 0) of {text}."""
    return [int(letter in wanted) for letter in text]


def places(text: str, wanted: str) -> Numbers:
    """The indexes, from 0, of {wanted} in {text}."""
    return [at for at in range(len(text)) if text[at] in wanted]


def places_in(text: str, letters: str) -> Numbers:
    """The letters of {text}, numbered from 0 as in {letters}."""
    known = codes(letters)
    return [known.index(ord(letter)) for letter in text]


def letter_counts(text: str) -> Numbers:
    """The letter counts of {text}."""
    return counts(codes(text))


def letter_runs(text: str) -> Numbers:
    """The lengths of the runs in {text}."""
    return runs(codes(text))


def alternating_runs(text: str) -> Numbers:
    """The lengths of the stretches without equal neighbours in {text}."""
    lengths: list[int] = []
    for at in range(len(text)):
        if at == 0 or text[at] == text[at - 1]:
            lengths.append(0)
        lengths[-1] += 1
    return lengths


def runs_of(text: str, wanted: str) -> Numbers:
    """The lengths of the runs of {wanted} in {text}."""
    lengths: list[int] = []
    for at in range(len(text)):
        if text[at] in wanted:
            if at == 0 or text[at - 1] not in wanted:
                lengths.append(0)
            lengths[-1] += 1
    return lengths
