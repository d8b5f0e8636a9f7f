"""Numbers as people and spreadsheets write them: the clean-up for games whose inputs are all numbers."""

import re

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief

INTEGER = re.compile(r"[+-]?[0-9]+\Z")
_ODD_SPACES = "\xa0\u2007\u2009\u202f"
_PLAIN = str.maketrans(
    dict.fromkeys(_ODD_SPACES + "\t\v\f\u3000\"“”'‘’", " ")
    | dict.fromkeys("\ufeff\u200b\x1a", "")
    | {";": ",", "\u2212": "-"}
)
_FLAT = str.maketrans(dict.fromkeys("()[]{},", " "))

_THOUSANDS = "looks like a number with a thousands separator. Write the digits alone"
_SHEET_ERROR = r"(?:DIV/0!|N/A\b|NAME\?|NULL!|NUM!|REF!|VALUE!)"

# Each is (sets of characters that it needs one of, pattern, what to say). The sets spare clean text the search.
_DOUBTS = [
    (["#"], "#", "is a spreadsheet's error, not a number"),
    ([",;"], r"[,;\n][ \"]*[,;][,; \"]*[0-9]", "has an empty cell before a value. Fill it or remove it"),
    ([",'’" + _ODD_SPACES], rf"[,'’{_ODD_SPACES}](?<=[0-9].)0[0-9][0-9](?![0-9])", _THOUSANDS),
    (["'’"], r"[0-9]['’][0-9]", _THOUSANDS),
    (['"', ","], r'"[0-9]{1,3}(,[0-9]{3})+"', _THOUSANDS),
    ([_ODD_SPACES, ",;\t"], rf"(?m)^(?=.*[0-9][,;\t][0-9]).*?[0-9][{_ODD_SPACES}][0-9]{{3}}", _THOUSANDS),
    (["."], r"\.(?:(?<=[1-9]\.)|(?<=[0-9]0\.))000(?![0-9])", "may hold a thousands separator. Drop the point"),
    (
        [";\t", ","],
        r'(?m)^(?=.*[0-9],[0-9])(?:"?[0-9]+(?:,[0-9]+)?"?[;\t]+)+"?[0-9]+(?:,[0-9]+)?"?[;\t]*(?: +\w+=\w+)*$',
        "has a comma inside a cell: a decimal or a thousands separator? Write whole numbers, digits alone",
    ),
]


def uncommented(text: str) -> str:
    return re.sub(rf"#(?!{_SHEET_ERROR}).*", "", text) if "#" in text else text


def doubt(text: str) -> str | None:
    """Why text without comments could be read in two ways, if it could."""
    for needs, pattern, why in _DOUBTS:
        if all(any(mark in text for mark in marks) for marks in needs) and (found := re.search(pattern, f"\n{text}")):
            return f"{brief(text[max(0, found.end() - 16) : found.end() + 8].strip())} {why}"
    return None


def tidy(text: str) -> str:
    """The same lines with plain spaces, commas and integers; brackets stay."""
    text = uncommented(text)
    if why := doubt(text):
        raise InputError(why)
    text = text.translate(_PLAIN)
    return re.sub(r"\.(?<=[0-9]\.)0+(?![^\s,)\]}])", "", text) if "." in text else text


def flat(text: str) -> str:
    """Tidy text with only its numbers left."""
    return text.translate(_FLAT)


def is_title(line: str) -> bool:
    """Whether a line above the numbers is words, and not a case with a slip in it."""
    words = flat(uncommented(line).translate(_PLAIN)).split()
    numbers = sum(bool(re.fullmatch(r"[+-]?[0-9.]+", word)) for word in words)
    if not words or "=" in line.replace("sep=", "") or not re.match(r"[^\W\d]", words[0]):
        return False
    if words[0].lower() in ("nan", "inf", "infinity", "na", "n/a", "null", "none"):
        return False
    return numbers == 0 or (len(words[0]) > 1 and 2 * numbers <= len(words))


def integer(word: str, name: str | None = None) -> int:
    if not INTEGER.match(word):
        stray = re.search(r"[^0-9]", word[1:] if word[:1] in "+-" else word)
        inside = f" (stray {stray[0]!r})" if stray and len(word) > 1 else ""
        if re.fullmatch(r"[0-9.]+[eE][+]?[0-9]+", word):
            inside = " (an exponent may hide rounding: write all the digits)"
        wanted = f" for {name}" if name else ""
        raise InputError(f"expected a whole number{wanted}, found {brief(word)}{inside}", name)
    try:
        return int(word)
    except ValueError:  # Python caps the digits of one conversion.
        half = len(word) // 2
        low: int = int(word[0] + "1" if word[0] in "+-" else 1) * integer(word[half:])
        return int(integer(word[:half]) * 10 ** (len(word) - half)) + low
