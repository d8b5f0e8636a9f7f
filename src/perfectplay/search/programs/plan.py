"""What a search is asked, and how it goes about one game."""

from typing import Literal, NamedTuple

from perfectplay.model.rules import Case, Rules

Wanted = Literal["answer_of", "first_value", "value_and_move"]


def wanted_for(rules: Rules) -> Wanted:
    """Returns the function whose result is the quickest for Python to make an answer of."""
    return "first_value" if rules.asks_value else "answer_of"


class Question(NamedTuple):
    rules: Rules
    passed: tuple[str, ...]
    """The arguments that the program's entry takes."""
    held: Case
    """The values of the other arguments."""
    wanted: Wanted = "answer_of"
    """The solvers' function that gives the result, unless the rules have their own `answer`."""
    shares_a_game: bool = False
    """Whether many cases are played with the same parameters."""
    is_exported: bool = False
    """Whether the program is for a judge. Any other also checks that the rules keep to what they may return."""


class Plan(NamedTuple):
    has_cycles: bool = False
    iterates: bool = False
    """Whether the cycles are taken to be short, so that a table can be filled again and again until it is right."""
    steady_fields: tuple[int, ...] = ()
    """The indexes of the fields that no move changes, which a list of positions therefore leaves out."""
    split_field: int | None = None
    """The index of a field of which each item is a game of its own."""
    sorted_fields: tuple[int, ...] = ()
    """The indexes of the fields whose order does not matter."""
    has_hidden_parts: bool = False
    """Whether `parts` was found, and is not the user's."""
