"""Small helpers for the built-in games."""

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief

_MAX_DIGITS = 19
"""The most digits in a typed position. `int` refuses very long text with an error of its own."""


def changed(values: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*values[:at], value, *values[at + 1 :])


def read_element(text: str, values: tuple[int, ...]) -> int:
    """The index of the element that a person named by its position."""
    is_number = text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS
    if not is_number or not 1 <= int(text) <= len(values):
        raise InputError(f"{brief(text)} is no element: type its position, 1 to {len(values)}")
    return int(text) - 1


def negative(what: str, value: int) -> str:
    """The message for an input that is below 0."""
    return f"{what} is {brief(value)}, but must be 0 or more"
