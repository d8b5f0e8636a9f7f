"""What a letter is, in any script: a base character with its marks, in NFC, case-folded on its own."""

import unicodedata

from perfectplay.model.errors import InputError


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


def _folded(letter: str) -> str:
    return unicodedata.normalize("NFC", letter.casefold()).replace("ss", "ß")  # One letter must not look like two.
