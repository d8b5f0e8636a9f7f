"""Numbers as people and spreadsheets write them: the clean-up for games whose inputs are all numbers."""

import re
from typing import NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief

INTEGER = re.compile(r"[+-]?[0-9]+\Z")
LABEL = re.compile(r"\A\s*input\s*:(?:\s+|(?=[0-9\[({])|\Z)", re.IGNORECASE)
"""What an article prints before an example."""
_ODD_SPACES = "\xa0\u2007\u2009\u202f\udca0"
"""Spaces that spreadsheets write. The last is the no-break space of Windows code pages, as a stray byte."""
_PLAIN = str.maketrans(
    dict.fromkeys(_ODD_SPACES + "\t\v\f\u3000\"“”'‘’\udc91\udc92\udc93\udc94", " ")
    | dict.fromkeys("\ufeff\u200b\x1a", "")
    | {";": ",", "\u2212": "-"}
)
_FLAT = str.maketrans(dict.fromkeys("()[]{},", " "))

_THOUSANDS = "looks like a number with a thousands separator. Write the digits alone"
_MIXED = "is ambiguous: the commas may separate thousands. Write the digits alone, with one kind of separator"
_GROUPED = r"(?<![0-9])(?<![0-9],)[0-9]{1,3}(?:,[0-9]{3})+(?!,?[0-9])"
_SHEET_ERROR = r"(?:DIV/0!|N/A\b|NAME\?|NULL!|NUM!|REF!|VALUE!)"


class _Doubt(NamedTuple):
    """Text that could be read in two ways."""

    marks: list[str]
    """A match needs one character from each of these strings. Testing that first spares clean text the search."""
    pattern: str
    why: str


_DOUBTS = [
    _Doubt(marks=["#"], pattern="#", why="is a spreadsheet's error, not a number"),
    _Doubt(
        marks=[",;"],
        pattern=r"[,;\n][ \"]*[,;][,; \"]*[0-9]",
        why="has an empty cell before a value. Fill it or remove it",
    ),
    _Doubt(  # 1,000
        marks=[",'’" + _ODD_SPACES],
        pattern=rf"[,'’{_ODD_SPACES}](?<=[0-9].)0[0-9][0-9](?![0-9])",
        why=_THOUSANDS,
    ),
    _Doubt(marks=["'’"], pattern=r"[0-9]['’][0-9]", why=_THOUSANDS),  # 1'200
    _Doubt(marks=['"', ","], pattern=r'"[0-9]{1,3}(,[0-9]{3})+"', why=_THOUSANDS),  # "1,200"
    _Doubt(  # 1 200;7, with a no-break space
        marks=[_ODD_SPACES, ",;\t"],
        pattern=rf"(?m)^(?=.*[0-9][,;\t][0-9]).*?[0-9][{_ODD_SPACES}][0-9]{{3}}",
        why=_THOUSANDS,
    ),
    _Doubt(  # 1,500, 2,500
        marks=[",", " "],
        pattern=rf"(?m)^(?=.*[0-9][,;] +[+-]?[0-9]).*?{_GROUPED}",
        why=_MIXED,
    ),
    _Doubt(  # 1.000
        marks=["."],
        pattern=r"\.(?:(?<=[1-9]\.)|(?<=[0-9]0\.))000(?![0-9])",
        why="may hold a thousands separator. Drop the point",
    ),
    _Doubt(  # 1,5;2,5
        marks=[";\t", ","],
        pattern=r'(?m)^(?=.*[0-9],[0-9])(?:"?[0-9]+(?:,[0-9]+)?"?[;\t]+)+"?[0-9]+(?:,[0-9]+)?"?[;\t]*(?: +\w+=\w+)*$',
        why="has a comma inside a cell: a decimal or a thousands separator? Write whole numbers, digits alone",
    ),
]
_SHOWN_BEFORE, _SHOWN_AFTER = 16, 8
"""How many characters a message quotes before and after a doubtful place."""


def uncommented(text: str) -> str:
    return re.sub(rf"#(?!{_SHEET_ERROR}).*", "", text) if "#" in text else text


def _refuse_doubts(text: str) -> None:
    for doubt in _DOUBTS:
        could_match = all(any(mark in text for mark in marks) for marks in doubt.marks)
        if could_match and (found := re.search(doubt.pattern, f"\n{text}")):
            place = text[max(0, found.end() - _SHOWN_BEFORE) : found.end() + _SHOWN_AFTER]
            raise InputError(f"{brief(place.strip())} {doubt.why}")


def refuse_mixed_separators(text: str) -> None:
    """Raises InputError for a flat list that has both spaces and commas as in 1,500 between digits."""
    if "," in text:
        for line in text.split("\n"):
            if re.search(r"[0-9],?\s+[+-]?[0-9]", line) and (found := re.search(_GROUPED, line)):
                raise InputError(f"{found[0]!r} in {brief(line.strip())} {_MIXED}")


def refuse_grouped_digits(cell: str) -> None:
    if re.fullmatch(rf"\s*[+-]?{_GROUPED}\s*", cell):
        raise InputError(f"{brief(cell)} {_THOUSANDS}")


def tidy(text: str) -> str:
    """Normalises the spaces, commas and integers of a text. Its brackets and line ends stay."""
    text = uncommented(text)
    _refuse_doubts(text)
    text = text.translate(_PLAIN)
    return re.sub(r"\.(?<=[0-9]\.)0+(?![^\s,)\]}])", "", text) if "." in text else text


def flat(text: str) -> str:
    """Removes everything but the numbers from each line of a text."""
    text = tidy(text)
    refuse_mixed_separators(text)
    return text.translate(_FLAT)


def is_title(line: str) -> bool:
    """Whether a line above the numbers is words, and not a case with a slip in it."""
    tokens = uncommented(line).translate(_PLAIN).translate(_FLAT).split()
    numbers = sum(bool(re.fullmatch(r"[+-]?[0-9.]+", token)) for token in tokens)
    if not tokens or "=" in line.replace("sep=", "") or not re.match(r"[^\W\d]|[\udc80-\udcff]", tokens[0]):
        return False
    if (numbers and LABEL.match(line)) or tokens[0].lower() in ("nan", "inf", "infinity", "na", "n/a", "null", "none"):
        return False
    return numbers == 0 or (len(tokens[0]) > 1 and 2 * numbers <= len(tokens))


def integer(token: str, name: str | None = None) -> int:
    if not INTEGER.match(token):
        wanted = f" for {name}" if name else ""
        raise InputError(f"expected a whole number{wanted}, found {brief(token)}{_what_is_wrong(token)}", name)
    return -_natural(token[1:]) if token[0] == "-" else _natural(token.removeprefix("+"))


def _natural(digits: str) -> int:
    try:
        return int(digits)
    except ValueError:  # Python caps the digits of one conversion.
        half = len(digits) // 2
        return int(_natural(digits[:half]) * 10 ** (len(digits) - half)) + _natural(digits[half:])


def _what_is_wrong(token: str) -> str:
    if re.fullmatch(r"[0-9.]+[eE][+]?[0-9]+", token):
        return " (an exponent may hide rounding: write all the digits)"
    stray = re.search(r"[^0-9]", token[1:] if token[:1] in "+-" else token)
    return f" (stray {stray[0]!r})" if stray and len(token) > 1 else ""
