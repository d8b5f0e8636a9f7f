"""What a letter is, in any script: a base character with its marks, in NFC, case-folded on its own."""

import unicodedata

from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array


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
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            raise InputError(f"{character!r} ({name}) at position {len(letters) + 1} is not a letter", "letters")
    folded = {letter: _folded(letter) for letter in set(letters)}
    return [folded[letter] for letter in letters]


def letter_codes(points: Array) -> tuple[Array, int] | None:
    """A small code for each character, and how many there are. None unless each is a letter on its own."""
    import numpy as np

    if points.dtype == np.uint8:
        codes = (points | 32) - np.uint8(ord("a"))
        return (codes, 26) if codes.max() < 26 else None
    table = np.bincount(points)
    known: dict[str, int] = {}
    for point in np.flatnonzero(table).tolist():
        character = unicodedata.normalize("NFC", chr(point))
        # Jamo are the only letters that NFC joins to a neighbour.
        if len(character) > 1 or not character.isalpha() or 0x1100 <= point <= 0x11FF:
            return None
        table[point] = known.setdefault(_folded(character), len(known))
    return table.astype(np.int32)[points], len(known)


def _folded(letter: str) -> str:
    return unicodedata.normalize("NFC", letter.casefold()).replace("ss", "ß")  # One letter must not look like two.
