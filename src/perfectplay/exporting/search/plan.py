"""How an exported search goes about one game."""

from typing import NamedTuple


class Plan(NamedTuple):
    has_cycles: bool = False
    split_field: int | None = None
    """The index of a field of which each item is a game of its own."""
    sorted_fields: tuple[int, ...] = ()
    """The indexes of the fields whose order does not matter."""
    has_hidden_parts: bool = False
    """Whether `parts` was found, and is not the user's."""
