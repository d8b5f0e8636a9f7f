"""Small helpers for the built-in games."""

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief


def changed(values: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*values[:at], value, *values[at + 1 :])


def read_element(text: str, values: tuple[int, ...]) -> int:
    """The index of the element that a person named by its position."""
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 1 <= int(text) <= len(values)):
        raise InputError(f"{brief(text)} is no element: type its position, 1 to {len(values)}")
    return int(text) - 1


def negative(what: str, value: int) -> str:
    return f"{what} is {brief(value)}, but must be 0 or more"
