"""How large each number of a typed program can get, and which way each of its tests can go.

This is abstract interpretation: each function runs on ranges in place of values, down every path that may be taken.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

from perfectplay.compiler.analysis.interpreter import result_of_call
from perfectplay.compiler.analysis.intervals import (
    MOST_TURNS,
    UNBOUNDED,
    ZERO,
    Range,
    anything,
    joined,
    record_of,
    repeated,
)
from perfectplay.compiler.primitives import CHANGING, is_primitive
from perfectplay.compiler.tree import Constant, Expression, Function, Primitive, walk
from perfectplay.compiler.types import ANY, INTEGERS, Mutable, Type, Untranslatable

MOST_STEPS = 400_000
"""The expressions that one analysis may go through. That takes a few seconds."""
DEEPEST = 8
_GROWING = "add subtract multiply power shift_left negate parse_integer truncate floor_of ceiling_of rounded".split()  # noqa: SIM905
"""The primitives whose result may need more bits than their operands."""


class Ranges:
    """The range of each expression in a program. `constants` gives those of the constants with no value yet.

    By default lists are values, as in plain C++, and each variable has its own. If the `sharing` functions are given,
    they are the whole program, and all lists, sets or dicts of a type that one of them changes share one range.
    """

    def __init__(self, sharing: Collection[Function] = (), constants: Mapping[Constant, Range] = {}) -> None:
        self.constants = dict(constants)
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
        nodes = (node for function in sharing for node in walk(*function.body))
        changes = (node for node in nodes if isinstance(node, Primitive) and node.name in CHANGING)
        self._changed_types = {str(node.operands[0].type) for node in changes}

    @classmethod
    def of_call(cls, function: Function, arguments: Sequence[Range], sharing: Collection[Function] = ()) -> "Ranges":
        ranges = cls(sharing)

        def run() -> None:
            ranges.result = ranges.call(function, arguments) or ZERO

        ranges.settle(run)
        return ranges

    def settle(self, run: Callable[[], None], thresholds: Sequence[int] = (0,)) -> None:
        """Repeats `run` until the summaries hold all that can flow into them."""

        def turn(summaries: dict[Hashable, Range]) -> dict[Hashable, Range]:
            self._summaries = dict(summaries)
            for _ in range(2):  # An end may move only every other time, as in `x = total - x`.
                self._calls.clear()
                run()
            return self._summaries

        repeated(turn, {}, UNBOUNDED if self.is_endless else MOST_TURNS, thresholds)

    def summary(self, key: Hashable, added: Range | None = None) -> Range | None:
        """The range of all that has been added under this key, anywhere in the program."""
        if added:
            if added.depth > DEEPEST:
                raise Untranslatable("its values nest too deep to work out their ranges")
            self._summaries[key] = joined(added, self._summaries.get(key))
        return self._summaries.get(key)

    def is_shared(self, kind: Type) -> bool:
        return isinstance(kind, Mutable) and str(kind) in self._changed_types

    def call(self, function: Function, arguments: Sequence[Range]) -> Range | None:
        """Returns the range of a call's result, or None if it never returns."""
        if function in self.stand_ins:
            return self.stand_ins[function](arguments)
        if function.is_recursive:
            together = self.summary((function, "arguments"), record_of(arguments))
            arguments = (together and together.fields) or ()
            if function in self._running:
                return self.summary((function, "result"))
        key = function, tuple(arguments)
        if key not in self._calls:
            self._running.append(function)
            self._calls[key] = result_of_call(self, function, arguments)
            self._running.pop()
        return self.summary((function, "result"), self._calls[key]) if function.is_recursive else self._calls[key]

    def note(self, node: Expression, found: Range, place: str) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise Untranslatable("the ranges of its numbers take too long to work out")
        self._of[node] = joined(found, self._of.get(node))
        self._places[node] = place

    def of(self, node: Expression) -> Range:
        return self._of.get(node) or anything(node.type)

    @property
    def largest_number(self) -> int:
        peaks = [found.peak for node, found in self._of.items() if node.type in INTEGERS]
        loops = (node.operands[1:] for node in self._of if is_primitive(node, "range"))
        last_counts = [min(self.of(stop).peak + self.of(step).peak, UNBOUNDED) for stop, step in loops]
        return max(peaks + last_counts, default=0)

    @property
    def largest_item(self) -> int:
        """The largest among the numbers that sequences hold."""
        return max((found.item.largest for found in self._of.values() if found.item), default=0)

    def first_place_beyond(self, largest: int) -> str | None:
        """Returns the place, perhaps empty, where a number may grow past `largest`, or None if none may."""
        for node, found in self._of.items():
            if found.peak > largest and node.type in (*INTEGERS, ANY) and is_primitive(node, *_GROWING):
                return self._places[node]
        return None
