"""Small helpers for messages."""

from collections.abc import Iterable

LEAST_EXPONENT = 4
QUESTIONS = {
    "score": "the first player's points minus the second player's",
    "moves": "the number of winning first moves",
    "first": "the first player's points",
    "second": "the second player's points",
    "both": "the first player's points, and then the second player's",
    "length": "the number of moves, when the winner hurries and the loser delays",
    "answer": "the answer",
}
"""What a judge asks for, by the value of ASK, where that is not the winner."""
RESULTS = {"P1": "the first player wins", "P2": "the second player wins", "draw": "it is a draw"}


def brief(value: object, width: int = 80) -> str:
    """A repr short enough for one line of a message."""
    if isinstance(value, tuple | list | str) and len(value) > width:
        value = value[:width]
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print very long integers.
        return "<a very large number>"
    return text if len(text) <= width else text[: width - 3] + "..."


def suggest(word: str, known: Iterable[str]) -> str:
    """Returns a sentence that names the nearest known word, or an empty text."""
    import difflib

    by_case = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_case, n=1)
    return f" Did you mean {by_case[near[0]]!r}?" if near else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def as_a_power(value: int, power: str = "10^{}", times: str = "*") -> str:
    """Writes a round number as a statement would, such as 2*10^5, and any other in full."""
    digits = str(abs(value))
    factor, zeros = digits.rstrip("0"), len(digits) - len(digits.rstrip("0"))
    if len(factor) != 1 or zeros < LEAST_EXPONENT:
        return str(value)
    return ("-" if value < 0 else "") + ("" if factor == "1" else f"{factor}{times}") + power.format(zeros)
