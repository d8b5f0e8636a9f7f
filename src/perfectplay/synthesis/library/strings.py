"""From strings. Letters are only ever compared, so a formula does not lean on their codes."""

from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import counts, runs
from perfectplay.synthesis.library.totals import leading_ones, mismatches


def codes(text: str) -> Numbers:
    """The letters of {text}."""
    return [ord(letter) for letter in text]


def digits(text: str) -> Numbers:
    """The digits, with 0 for any other character, of {text}."""
    return [ord(letter) - ord("0") if letter >= "0" and letter <= "9" else 0 for letter in text]


def marks(text: str, wanted: str) -> Numbers:
    """The marks (1 for {wanted}, else 0) of {text}."""
    return [int(letter == wanted) for letter in text]


def places(text: str, wanted: str) -> Numbers:
    """The indexes, from 0, of {wanted} in {text}."""
    return [at for at in range(len(text)) if text[at] == wanted]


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


def runs_of(text: str, wanted: str) -> Numbers:
    """The lengths of the runs of {wanted} in {text}."""
    lengths: list[int] = []
    for at in range(len(text)):
        if text[at] == wanted:
            if at == 0 or text[at - 1] != wanted:
                lengths.append(0)
            lengths[-1] += 1
    return lengths


def occurrences(text: str, wanted: str) -> int:
    """The number of {wanted} in {text}."""
    return sum(letter == wanted for letter in text)


def unlike_mirrored(text: str) -> int:
    """The number of mirror pairs that differ in {text}."""
    return mismatches(codes(text))


def equal_ends(text: str) -> int:
    """(1 if the ends of {text} are equal, else 0)."""
    return int(not text or text[0] == text[-1])


def unpaired(text: str) -> int:
    """The number of letters left when equal neighbours cancel in {text}."""
    stack: list[int] = []
    for code in codes(text):
        if stack and stack[-1] == code:
            stack.pop()
        else:
            stack.append(code)
    return len(stack)


def vowels(text: str) -> int:
    """The number of vowels in {text}."""
    return sum(occurrences(text, vowel) for vowel in "aeiou")


def leading(text: str, wanted: str) -> int:
    """The number of {wanted} at the start of {text}."""
    return leading_ones(marks(text, wanted))


def trailing(text: str, wanted: str) -> int:
    """The number of {wanted} at the end of {text}."""
    return leading_ones(marks(text, wanted)[::-1])


def doubles(text: str, wanted: str) -> int:
    """The number of pairs of neighbours that are both {wanted} in {text}."""
    return sum(run - 1 for run in runs_of(text, wanted))


def triples(text: str, wanted: str) -> int:
    """The number of {wanted} between two others in {text}."""
    return sum(max(0, run - 2) for run in runs_of(text, wanted))


def in_centre(text: str, wanted: str) -> int:
    """(1 if the centre of {text} is {wanted}, else 0)."""
    return int(len(text) % 2 == 1 and text[len(text) // 2] == wanted)
