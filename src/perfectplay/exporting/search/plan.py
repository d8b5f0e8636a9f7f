"""How an exported search goes about one game."""

from typing import NamedTuple

from perfectplay.compiler.types import Untranslatable
from perfectplay.model.rules import Rules
from perfectplay.search.algorithm import Algorithm, depth_first_algorithm


class Plan(NamedTuple):
    algorithm: Algorithm
    sorted_fields: tuple[int, ...] = ()
    """The indexes of the fields whose order does not matter."""
    items: tuple[str, ...] = ()
    """The inputs whose items, place by place, are each a game of their own."""
    lengths: tuple[str, ...] = ()
    """The inputs that count the items."""
    has_hidden_parts: bool = False
    """Whether `parts` was found, and is not the user's."""


def plan_for(rules: Rules, has_cycles: bool) -> Plan:
    """Chooses the algorithm. Raises Untranslatable for a question that no exported search answers."""
    rules = rules.without("answer")
    if "parts" in rules.hooks and rules.asks_value:
        return Plan("grundy")
    if not has_cycles:
        return Plan(depth_first_algorithm(rules, measured=rules.ask == "length"))
    if rules.scoring or not rules.asks_value:
        raise Untranslatable("play can go round, and more than the winner is asked")
    return Plan("graph")
