"""The errors a user can cause, and the helpers that word them."""

from collections.abc import Iterable


class PerfectPlayError(Exception):
    """Base of every error that perfectplay raises on purpose."""


class InputError(PerfectPlayError, ValueError):
    """An input, a parameter, a move or an option is wrong.

    `name` is the input or parameter at fault and `index` the element in it, where they are known.
    """

    def __init__(self, message: str, name: str | None = None, index: int | None = None) -> None:
        super().__init__(message)
        self.name = name
        self.index = index


class RulesError(PerfectPlayError):
    """The rules file is faulty."""


class OutOfRange(RulesError):
    """A number does not fit the compiled engine."""


class LimitError(PerfectPlayError):
    """A limit was reached before an answer: the answer is unknown.

    `limit` is the name of the option that raises it, `positions` how many were explored.
    """

    def __init__(self, message: str, limit: str = "", positions: int = 0) -> None:
        super().__init__(message)
        self.limit = limit
        self.positions = positions


class RulesWarning(UserWarning):
    """Something in a rules file looks like a slip."""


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
    """A sentence that names the nearest known word, or nothing."""
    import difflib

    by_case = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_case, n=1)
    return f" Did you mean {by_case[near[0]]!r}?" if near else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
