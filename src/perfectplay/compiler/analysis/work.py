"""Counting how often the innermost statements of a function can run."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.intervals import MOST_TURNS
from perfectplay.compiler.queries import bodies_of
from perfectplay.compiler.tree import Statement


def steps_of(body: Sequence[Statement], ranges: Ranges) -> int | None:
    """Returns the most turns of all loops together, and at least 1, or None if those of some loop are not known."""
    total = 0
    for node in body:
        inside = [steps_of(inner, ranges) for inner in bodies_of(node)]
        turns = ranges.of(node.source).high if isinstance(node, tree.For) else 1
        if None in inside or isinstance(node, tree.While) or turns >= MOST_TURNS:
            return None
        most = turns * max(filter(None, inside), default=0)
        total += most if most > 1 else 0
    return max(total, 1)
