"""How an exported search goes about one game."""

from typing import NamedTuple


class Plan(NamedTuple):
    has_cycles: bool = False
    iterates: bool = False
    """Whether the cycles are taken to be short, so that a table can be filled again and again until it is right."""
    split_field: int | None = None
    """The index of a field of which each item is a game of its own."""
    sorted_fields: tuple[int, ...] = ()
    """The indexes of the fields whose order does not matter."""
    has_hidden_parts: bool = False
    """Whether `parts` was found, and is not the user's."""
