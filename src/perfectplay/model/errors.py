"""The errors a user can cause."""

from typing import Any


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


class LineError(InputError):
    """An InputError that already names its file and line."""


class UnknownMove(InputError):
    """A typed text is neither the name nor the number of a move."""


class RulesError(PerfectPlayError):
    """The rules file is faulty."""


class SetOrderError(RulesError):
    """A RulesError that is raised inside a hook, and already names its line."""


class LimitError(PerfectPlayError):
    """A limit was reached before an answer: the answer is unknown.

    `limit` is the name of the option that raises it, `positions` how many were explored. `table` holds the
    finished cells of a table, if there are any.
    """

    def __init__(self, message: str, limit: str = "", positions: int = 0) -> None:
        super().__init__(message)
        self.limit = limit
        self.positions = positions
        self.table: Any = None
        self.diagnosis = ""


class RulesWarning(UserWarning):
    """Something in a rules file looks like a slip."""
