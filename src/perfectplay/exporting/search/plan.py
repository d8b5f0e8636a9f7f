"""How an exported search goes about one game."""

from typing import NamedTuple

from perfectplay.ir.types import Untranslatable
from perfectplay.model.rules import Rules
from perfectplay.search.switch import Kind, depth_first_kind


class Plan(NamedTuple):
    kind: Kind
    sorted_fields: tuple[int, ...] = ()
    """Those of a state whose order does not matter."""
    items: tuple[str, ...] = ()
    """The inputs whose items, place by place, are each a game of their own."""
    lengths: tuple[str, ...] = ()
    """The inputs that count those."""
    has_hidden_parts: bool = False
    """Whether `parts` was found, and is not the user's."""


def plan_for(rules: Rules, has_cycles: bool) -> Plan:
    """Raises Untranslatable for a question that no exported search answers."""
    rules = rules.without("answer")
    if "parts" in rules.hooks and rules.asks_value:
        return Plan("grundy")
    if not has_cycles:
        return Plan(depth_first_kind(rules, measured=rules.ask == "length"))
    if rules.scoring or not rules.asks_value:
        raise Untranslatable("play can go round, and more than the winner is asked")
    return Plan("graph")
