"""How large each number of a typed program can get, and which way each of its tests can go.

This is abstract interpretation: each function runs on ranges in place of values, down every path that may be taken.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence

from perfectplay.compiler.analysis.aliasing import changed_by
from perfectplay.compiler.analysis.interpreter import result_of_call
from perfectplay.compiler.analysis.points_to import PointsTo
from perfectplay.compiler.builders import END, known_int
from perfectplay.compiler.editing import copied
from perfectplay.compiler.intervals import (
    MOST_TURNS,
    UNBOUNDED,
    ZERO,
    Range,
    anything,
    joined,
    joined_all,
    narrowed,
    range_of,
    record_of,
    repeated,
)
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, confined_to, expressions_of, mentions_of, root_of, uses_of
from perfectplay.compiler.tree import (
    Constant,
    Do,
    Expression,
    For,
    Function,
    Literal,
    Read,
    Statement,
    Variable,
    While,
    called_from,
    walk,
)
from perfectplay.compiler.types import ANY, BOOL, INT, INTEGERS, NONE, Slot, Untranslatable

MOST_STEPS = 200_000
"""The expressions that one analysis may go through. That takes a few seconds."""
DEEPEST = 8
DEEPEST_RECURSION = 2**27
"""The longest line of play in a table. A longer one would not fit in a judge's memory."""
SLACK = 2
"""How far a number may go past a limit without widening, as when a count runs from 1 to n + 1."""
_GROWING = "add subtract multiply power shift_left negate parse_integer truncate floor_of ceiling_of rounded".split()  # noqa: SIM905
"""The primitives whose result may need more bits than their operands."""


class Ranges:
    """The range of each expression in a program. `constants` gives those of the constants with no value yet.

    Each variable has a range of its own, but lists, sets or dicts that may be one and the same have one together.
    """

    def __init__(self, functions: Sequence[Function], constants: Mapping[Constant, Range] = {}) -> None:
        self.constants = dict(constants)
        self.points_to = PointsTo(functions)
        self.unsteady = _unsteady_globals(functions)
        """The globals that a call may change."""
        self.is_endless = False
        """Whether any loop, and play itself, may go on for longer than a program could run."""
        self.result = ZERO
        self.outcomes: set[int] = set()
        """The outcomes of probes that may occur."""
        self.stand_ins: dict[Function, Callable[[Sequence[Range]], Range]] = {}
        """The replacement for each function that is not to be analysed."""
        self._of: dict[Expression, Range] = {}
        self._places: dict[Expression, str] = {}
        self._calls: dict[tuple[Function, tuple[Range, ...]], Range | None] = {}
        self._running: list[Function] = []
        self._summaries: dict[Hashable, Range] = {}
        self._steps = 0

        self._carried: dict[Statement, set[Variable]] = {}
        self._depths: dict[Hashable, int] = {
            (function, part): min(function.deepest or DEEPEST_RECURSION, DEEPEST_RECURSION)
            for function in functions
            for part in ("arguments", "result")
            if function.is_cached or function.deepest
        }

    @classmethod
    def of_call(cls, function: Function, arguments: Sequence[Range] = ()) -> "Ranges":
        functions = called_from(function)
        ranges = cls(functions)

        def run() -> None:
            ranges.result = ranges.call(function, arguments) or ZERO

        ranges.settle(run, _thresholds(functions))
        return ranges

    @classmethod
    def as_far_as_known(cls, entry: Function) -> "Ranges":
        """Analyses a whole program. If that takes too long, each expression may have any value of its type."""
        try:
            return cls.of_call(entry)
        except (Untranslatable, RecursionError):
            ranges = cls([])
            nodes = (node for function in called_from(entry) for node in walk(*function.body))
            for node in (node for node in nodes if isinstance(node, Expression)):
                ranges._of[node] = range_of(node.value) if isinstance(node, Literal) else anything(node.type)
            return ranges

    def carried_by(self, loop: For | While, function: Function) -> set[Variable]:
        """Returns the variables that a loop changes, and that outlast one of its turns."""
        if loop not in self._carried:
            changed = set(assignments_in([loop])).union(uses_of(filter(None, map(changed_by, walk(loop)))))
            self._carried[loop] = changed.difference(confined_to([loop], mentions_of(function)))
        return self._carried[loop]

    def of_parameters(self, function: Function) -> list[Range]:
        """Returns the range of each parameter of a function, over all its calls."""
        calls = [record_of(arguments) for called, arguments in self._calls if called is function]
        together = joined_all(calls)
        return list(together.fields or ()) if together else [anything(one.type) for one in function.parameters]

    def of_result(self, function: Function) -> Range:
        results = (result for (called, _), result in self._calls.items() if called is function)
        return joined_all(results) or anything(function.result.type)

    def settle(self, run: Callable[[], None], thresholds: Sequence[int] = (0,)) -> None:
        """Repeats `run` until the summaries hold all that can flow into them."""

        def turn(summaries: dict[Hashable, Range]) -> dict[Hashable, Range]:
            self._summaries = dict(summaries)
            for _ in range(2):  # An end may move only every other time, as in `x = total - x`.
                before = dict(self._summaries)
                self._calls.clear()
                run()
                if self._summaries == before:
                    break
            return self._summaries

        if self.is_endless:
            repeated(turn, {}, UNBOUNDED, thresholds)
        else:
            repeated(turn, {}, MOST_TURNS, thresholds, fewer_turns=self._depths)

    def summary(self, key: Hashable, added: Range | None = None) -> Range | None:
        """The range of all that has been added under this key, anywhere in the program."""
        if added:
            if added.depth > DEEPEST:
                raise Untranslatable("its values nest too deep to work out their ranges")
            self._summaries[key] = joined(added, self._summaries.get(key))
        return self._summaries.get(key)

    def call(self, function: Function, arguments: Sequence[Range]) -> Range | None:
        """Returns the range of a call's result, or None if it never returns."""
        if function in self.stand_ins:
            return self.stand_ins[function](arguments)
        if function.peak:
            return self._taken_on_trust(function, function.peak)
        if function.may_repeat:
            fields = function.result.type.inner
            self.summary((function, "result"), record_of([ZERO] * len(fields)) if fields else ZERO)
        if function.is_recursive:
            together = self.summary((function, "arguments"), record_of(arguments))
            arguments = list(map(self._confined, function.parameters, (together and together.fields) or ()))
            if function in self._running:
                return self.summary((function, "result"))
        key = function, tuple(arguments)
        if key not in self._calls:
            self._running.append(function)
            self._calls[key] = result_of_call(self, function, arguments)
            self._running.pop()
        return self.summary((function, "result"), self._calls[key]) if function.is_recursive else self._calls[key]

    def _confined(self, parameter: Variable, found: Range) -> Range:
        whole = parameter.within and parameter.type == INT and self.summary(parameter.within)
        return narrowed(found, Range(0, whole.high)) if whole else found

    def _taken_on_trust(self, function: Function, peak: int) -> Range:
        for node in (node for one in called_from(function) for node in walk(*one.body)):
            if isinstance(node, Expression):
                self._of[node] = (
                    range_of(node.value) if isinstance(node, Literal) else _within(anything(node.type), peak)
                )
                if group := self.points_to.group_of(node):
                    self.summary(group, self._of[node])
        return _within(anything(function.result.type), peak)

    def note(self, node: Expression, found: Range, place: str) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise Untranslatable("the ranges of its numbers take too long to work out")
        self._of[node] = joined(found, self._of.get(node))
        self._places[node] = place

    def outside_any_test(self, loop: For, values: Sequence[Expression]) -> list[Range]:
        """Returns the ranges of a loop's source, and of values that follow from its item and from globals alone.

        Unlike their own, these hold wherever the loop is moved to.
        """
        source, *inner = map(copied, (loop.source, *values))
        self.call(Function("moved", [], [For(loop.variable, source, list(map(Do, inner)))], Slot(NONE)), ())
        return list(map(self.of, (source, *inner)))

    def of(self, node: Expression) -> Range:
        return self._of.get(node) or node.bounds or anything(node.type)

    @property
    def largest_number(self) -> int:
        slices = (node for node in self._of if is_primitive(node, "slice", "stepped_slice", "replace_slice"))
        omitted = {end for node in slices for end in node.operands if known_int(end) == END}
        peaks = [found.peak for node, found in self._of.items() if _is_a_number(node) and node not in omitted]
        loops = (node.operands[1:] for node in self._of if is_primitive(node, "range"))
        last_counts = [min(self.of(stop).peak + self.of(step).peak, UNBOUNDED) for stop, step in loops]
        return max(peaks + last_counts, default=0)

    @property
    def largest_item(self) -> int:
        """The largest among the numbers that sequences hold."""
        # An append has no value, so its range says nothing.
        held = (found.item for node, found in self._of.items() if not is_primitive(node, "append"))
        return max((item.largest for item in held if item), default=0)

    def first_place_beyond(self, largest: int) -> str | None:
        """Returns the place, perhaps empty, where a number may grow past `largest`, or None if none may."""
        for node, found in self._of.items():
            if found.peak > largest and _is_a_number(node) and is_primitive(node, *_GROWING):
                return self._places.get(node, "")
        return None


def _within(found: Range, peak: int) -> Range:
    return Range(max(found.low, -peak), min(found.high, peak), found.item and _within(found.item, peak))


def _is_a_number(node: Expression) -> bool:
    return node.type in INTEGERS or (node.type == ANY and is_primitive(node, *_GROWING))


def _unsteady_globals(functions: Sequence[Function]) -> set[Variable]:
    nodes = [node for function in functions for node in walk(*function.body)]
    changed = {root_of(target) for target in map(changed_by, nodes) if target}
    changed.update(assignments_in(node for function in functions[:-1] for node in function.body))
    return {variable for variable in changed if variable and variable.is_global}


def _thresholds(functions: Sequence[Function]) -> list[int]:
    """Returns the values at which a growing number is likely to stop: the ends of the inputs, and just past them."""
    reads = (node for function in functions for node in walk(*function.body) if isinstance(node, Read))
    inputs = [one.bounds for node in reads for one in node.inputs]
    for found in inputs:
        inputs += filter(None, [found.item])
    if not inputs:
        return [0]
    tests = (
        node
        for function in functions
        if function.is_cached
        for node in walk(*function.body)
        if isinstance(node, Expression) and node.type == BOOL
    )
    compared = [known_int(operand) for test in tests for operand in expressions_of(test)]
    ends = [*(found.high for found in inputs), *(number for number in compared if number and number > SLACK)]
    return sorted({-1, 0, SLACK, *(end + SLACK for end in ends)})
