"""The search algorithms, of which each has a native library of its own."""

from typing import Literal

from perfectplay.model.rules import Rules

Algorithm = Literal["winner", "distance", "score", "grundy", "graph"]


def depth_first_algorithm(rules: Rules, measured: bool) -> Algorithm:
    return "score" if rules.scoring else "distance" if measured else "winner"
