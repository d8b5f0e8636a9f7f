"""Small helpers for the built-in games."""

import re
from collections.abc import Callable

from perfectplay.model.errors import InputError
from perfectplay.model.move import Move
from perfectplay.model.wording import brief

_CHANGE = re.compile(
    r"(?:(?P<verb>raise|lower) )?(?:(?:the )?element )?(?:(?:at )?position )?(?P<place>[0-9]{1,19})"
    r"(?: to (?P<to>[^:]+))?(?:: it is out)?"
)
"""A move such as "3", "lower element 3" or "lower the element at position 3 to 0: it is out"."""


def changed(values: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*values[:at], value, *values[at + 1 :])


def element_name(at: int) -> str:
    """Names an element by its place, so that it cannot be taken for a value."""
    return f"the element at position {at + 1}"


def read_change(text: str, values: tuple[int, ...], move_at: Callable[[int], Move]) -> Move:
    """Reads a move of one element, typed as its position or in words. `move_at` makes the move for an index."""
    found = _CHANGE.fullmatch(" ".join(text.lower().split()))
    if not found or not 1 <= int(found["place"]) <= len(values):
        raise InputError(f"{brief(text)} is no element: type its position, 1 to {len(values)}")
    at = int(found["place"]) - 1
    move = move_at(at)
    verb = "raise" if move.state[at] > values[at] else "lower"
    if found["verb"] not in (verb, None) or found["to"] not in (brief(move.state[at]), None):
        raise InputError(f"{brief(text)} is no legal move. The one for that element is: {move.name}")
    return move


def negative(what: str, value: int) -> str:
    """The message for an input that is below 0."""
    return f"{what} is {brief(value)}, but must be 0 or more"
