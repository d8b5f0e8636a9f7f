"""Keeping only the difference of two totals in the state.

It applies where adding one number to both totals would change no test, no result and nothing else in the state.

    def wins(i, mine, theirs):                  def wins(i, lead):
        if i == n: return mine > theirs             if i == n: return lead > 0
        wins(i + 1, theirs, mine + a[i])            wins(i + 1, -lead - a[i])
"""

from itertools import combinations

from perfectplay.compiler import tree
from perfectplay.compiler.builders import known_int, literal, operation
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, calls_in, expressions_of
from perfectplay.compiler.tree import Expression, Function, Variable, called_from, walk
from perfectplay.compiler.types import INT

_COMPARISONS = ("equal", "less", "less_or_equal", "greater", "greater_or_equal")


class _ShiftShows(Exception):
    """Adding a number to both totals may change what the function does."""


def keep_differences(entry: Function, function: Function) -> bool:
    """Returns whether it found one."""
    assigned = assignments_in(function.body)
    numbers = [parameter for parameter in function.parameters if parameter.type == INT and not assigned[parameter]]
    for pair in combinations(numbers, 2):
        try:
            _Shift(function, pair).check()
        except _ShiftShows:
            continue
        first, second = map(function.parameters.index, pair)
        for call in (call for caller in called_from(entry) for call in calls_in(caller.body, function)):
            call.operands[first] = operation("subtract", call.operands[first], call.operands[second])
            call.operands[second] = literal(0)
        pair[0].name = f"{pair[0].name}_minus_{pair[1].name}"
        return True
    return False


class _Shift:
    """Works out how many times a number that is added to both totals is added to each value."""

    def __init__(self, function: Function, pair: tuple[Variable, Variable]) -> None:
        self._function, self._pair = function, pair
        self._weights = dict.fromkeys(function.parameters, 0) | dict.fromkeys(pair, 1)

    def check(self) -> None:
        for node in (node for node in walk(*self._function.body) if not isinstance(node, Expression)):
            weights = list(map(self._weight, expressions_of(node)))
            if isinstance(node, tree.Assign):
                self._same([self._weights.setdefault(node.variable, weights[0]), *weights])
            else:
                self._same([0, *weights])

    def _weight(self, node: Expression) -> int:
        if isinstance(node, tree.Local):
            return self._weights.setdefault(node.variable, 0)
        weights = list(map(self._weight, expressions_of(node)))
        if isinstance(node, tree.Call) and node.function is self._function:
            pairs = list(zip(self._function.parameters, weights, strict=True))
            self._same([weight for parameter, weight in pairs if parameter in self._pair])
            return self._same([0, *(weight for parameter, weight in pairs if parameter not in self._pair)])
        if is_primitive(node, "add", "subtract", "negate"):
            return sum(weights) if node.name == "add" else sum(weights[:-1]) - weights[-1]
        if is_primitive(node, "multiply") and (factors := [known_int(one) for one in node.operands]) != [None, None]:
            return sum(weights) * (factors[0] or factors[1] or 0)
        if isinstance(node, tree.Choice) or is_primitive(node, "minimum", "maximum"):
            return self._same(weights[-2:])
        self._same(weights if is_primitive(node, *_COMPARISONS) else [0, *weights])
        return 0

    def _same(self, weights: list[int]) -> int:
        if len(set(weights)) > 1:
            raise _ShiftShows
        return weights[0]
