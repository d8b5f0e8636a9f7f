"""What a letter is, in any script: a base character with its marks, in NFC, case-folded on its own."""

import unicodedata

from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array

_ASCII_LETTERS = 26
_LOWER_CASE_BIT = 0x20
"""In ASCII, a letter differs from its capital in this bit alone."""
_JAMO = range(0x1100, 0x1200)
"""The parts of Korean syllables: the only letters that NFC joins to a neighbour."""


def split_letters(text: str) -> list[str]:
    if text.isascii() and text.isalpha():
        return list(text.lower())
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if character.isalpha():
            letters.append(character)
        elif letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            raise InputError(f"{_in_words(character)} at position {len(letters) + 1} is not a letter", "letters")
    folded = {letter: _folded(letter) for letter in set(letters)}
    return [folded[letter] for letter in letters]


def _in_words(character: str) -> str:
    """Describes a character for an error. One that cannot be seen is given by its name."""
    if character.isspace():
        return "a space"
    if unicodedata.category(character).startswith("M"):
        return "an accent on its own"
    return repr(character) if character.isprintable() else f"an invisible {unicodedata.name(character, 'sign').lower()}"


def letter_codes(points: Array) -> tuple[Array, int] | None:
    """Returns a small code for each character and the number of codes, or None unless each is a whole letter."""
    import numpy as np

    if points.dtype == np.uint8:
        codes = (points | _LOWER_CASE_BIT) - np.uint8(ord("a"))  # Bytes below "a" wrap round to large codes.
        return (codes, _ASCII_LETTERS) if codes.max() < _ASCII_LETTERS else None
    counts = np.bincount(points)
    code_of_point = np.zeros(len(counts), np.int32)
    code_of_letter: dict[str, int] = {}
    for point in np.flatnonzero(counts).tolist():
        character = unicodedata.normalize("NFC", chr(point))
        if len(character) > 1 or not character.isalpha() or point in _JAMO:
            return None
        code_of_point[point] = code_of_letter.setdefault(_folded(character), len(code_of_letter))
    return code_of_point[points], len(code_of_letter)


def _folded(letter: str) -> str:
    return unicodedata.normalize("NFC", letter.casefold()).replace("ss", "ß")  # One letter must not look like two.
