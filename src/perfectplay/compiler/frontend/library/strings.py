"""The methods of strings. Those that ask what kind a letter is know ASCII alone, and fail on any other."""

SPACES = " \t\n\r\x0b\x0c\x1c\x1d\x1e\x1f"


def find(text: str, part: str, low: int | None = None, high: int | None = None) -> int:
    assert low is None or (low <= len(text) and (high is None or part))
    skipped = 0 if low is None else len(text[:low])
    at = text[low:high].find(part)
    return at if at < 0 else skipped + at


def rfind(text: str, part: str) -> int:
    at = len(text) - len(part)
    while at >= 0 and text[at : at + len(part)] != part:
        at -= 1
    return max(at, -1)


def index(text: str, part: str, low: int | None = None, high: int | None = None) -> int:
    at = find(text, part, low, high)
    assert at >= 0
    return at


def rindex(text: str, part: str) -> int:
    at = rfind(text, part)
    assert at >= 0
    return at


def count_letter(text: str, wanted: str) -> int:
    return sum(letter == wanted for letter in text)


def count(text: str, part: str, low: int | None = None, high: int | None = None) -> int:
    assert part
    rest, found = text[low:high], 0
    if len(part) == 1:
        return count_letter(rest, part)
    while (at := rest.find(part)) >= 0:
        rest, found = rest[at + len(part) :], found + 1
    return found


def startswith(text: str, head: str | tuple[str, ...], low: int = 0) -> bool:
    if isinstance(head, tuple):
        return any(low <= len(text) and text[low:][: len(one)] == one for one in head)
    return low <= len(text) and text[low:][: len(head)] == head


def endswith(text: str, tail: str | tuple[str, ...]) -> bool:
    if isinstance(tail, tuple):
        return any(text[max(0, len(text) - len(one)) :] == one for one in tail)
    return text[max(0, len(text) - len(tail)) :] == tail


def removeprefix(text: str, head: str) -> str:
    return text[len(head) :] if startswith(text, head) else text


def removesuffix(text: str, tail: str) -> str:
    return text[: len(text) - len(tail)] if endswith(text, tail) else text


def replace(text: str, old: str, new: str, count: int = -1) -> str:
    return new.join(_split_at(text, old, count))


def split(text: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    if sep is not None:
        return _split_at(text, sep, maxsplit)
    words: list[str] = []
    rest = lstrip(text)
    while rest:
        end = 0
        while end < len(rest) and (len(words) == maxsplit or not isspace(rest[end])):
            end += 1
        words.append(rest[:end])
        rest = lstrip(rest[end:])
    return words


def _split_at(text: str, mark: str, most: int) -> list[str]:
    assert mark
    pieces: list[str] = []
    at = text.find(mark)
    while at >= 0 and len(pieces) != most:
        pieces.append(text[:at])
        text = text[at + len(mark) :]
        at = text.find(mark)
    pieces.append(text)
    return pieces


def partition(text: str, mark: str) -> tuple[str, str, str]:
    pieces = _split_at(text, mark, 1)
    return (pieces[0], mark, pieces[1]) if len(pieces) > 1 else (text, "", "")


def lstrip(text: str, letters: str | None = None) -> str:
    while text and (isspace(text[0]) if letters is None else text[0] in letters):
        text = text[1:]
    return text


def rstrip(text: str, letters: str | None = None) -> str:
    while text and (isspace(text[-1]) if letters is None else text[-1] in letters):
        text = text[:-1]
    return text


def strip(text: str, letters: str | None = None) -> str:
    return rstrip(lstrip(text, letters), letters)


def ljust(text: str, width: int, filler: str = " ") -> str:
    assert len(filler) == 1
    return text + filler * (width - len(text))


def rjust(text: str, width: int, filler: str = " ") -> str:
    assert len(filler) == 1
    return filler * (width - len(text)) + text


def zfill(text: str, width: int) -> str:
    signs = int(startswith(text, ("+", "-")))
    return text[:signs] + "0" * (width - len(text)) + text[signs:]


def isascii(text: str) -> bool:
    return all(ord(letter) < 128 for letter in text)


def isspace(text: str) -> bool:
    assert isascii(text)
    return bool(text) and all(letter in SPACES for letter in text)


def isdigit(text: str) -> bool:
    assert isascii(text)
    return bool(text) and all("0" <= letter <= "9" for letter in text)


def isalpha(text: str) -> bool:
    return bool(text) and all("a" <= letter <= "z" for letter in lower(text))


def isalnum(text: str) -> bool:
    return bool(text) and all(isdigit(letter) or isalpha(letter) for letter in text)


def islower(text: str) -> bool:
    return text == lower(text) and text != upper(text)


def isupper(text: str) -> bool:
    return text == upper(text) and text != lower(text)


def lower(text: str) -> str:
    assert isascii(text)
    return "".join(_in_other_case(letter) if "A" <= letter <= "Z" else letter for letter in text)


def upper(text: str) -> str:
    assert isascii(text)
    return "".join(_in_other_case(letter) if "a" <= letter <= "z" else letter for letter in text)


def swapcase(text: str) -> str:
    return "".join(_in_other_case(letter) if isalpha(letter) else letter for letter in text)


def _in_other_case(letter: str) -> str:
    return chr(ord(letter) ^ ord("a") ^ ord("A"))


def in_base(number: int, base: int, prefix: str) -> str:
    digits, left = "", abs(number)
    while left or not digits:
        digits = "0123456789abcdef"[left % base] + digits
        left //= base
    return ("-" if number < 0 else "") + prefix + digits


METHODS = {
    function.__name__: function
    for function in (
        *(find, rfind, index, rindex, count, startswith, endswith, removeprefix, removesuffix, replace, split),
        *(partition, lstrip, rstrip, strip, ljust, rjust, zfill, isascii, isspace, isdigit, isalpha, isalnum),
        *(islower, isupper, lower, upper, swapcase),
    )
} | {"casefold": lower, "isdecimal": isdigit, "isnumeric": isdigit}
