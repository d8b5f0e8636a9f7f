"""The passes that make a solver into a contestant's program, in their order."""

import time
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.invariants import Invariants
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.relations import Relations
from perfectplay.compiler.analysis.work import steps_of
from perfectplay.compiler.passes.bit_sets import sets_as_masks
from perfectplay.compiler.passes.dense_dicts import number_in_array
from perfectplay.compiler.passes.determined_fields import compute_determined_field
from perfectplay.compiler.passes.differences import keep_differences
from perfectplay.compiler.passes.indexing import index_scans
from perfectplay.compiler.passes.initialisation import (
    anchors_of,
    initialise_derived_values,
    is_derived,
    share_derived_values,
)
from perfectplay.compiler.passes.intervals_by_length import FillingByLength
from perfectplay.compiler.passes.lifting import lift_loops
from perfectplay.compiler.passes.memoisation import memoise
from perfectplay.compiler.passes.peeling import peel_first_move
from perfectplay.compiler.passes.phases import evaluate_constant_calls, merge_phases
from perfectplay.compiler.passes.prefix_sums import use_prefix_sums
from perfectplay.compiler.passes.pruning import Holds, prune
from perfectplay.compiler.passes.range_mex import find_mexes
from perfectplay.compiler.passes.range_queries import answer_ranges
from perfectplay.compiler.passes.remainders import keep_remainders
from perfectplay.compiler.passes.repetition import drop_ghosts, require_short_cycles
from perfectplay.compiler.passes.sentinels import use_sentinels
from perfectplay.compiler.passes.simplifying import simplify
from perfectplay.compiler.passes.slices import index_slices, slices_as_ends
from perfectplay.compiler.passes.static_arguments import hoist_static_arguments
from perfectplay.compiler.passes.subsequences import subsequences_as_masks
from perfectplay.compiler.passes.tabulation import Filling, Region
from perfectplay.compiler.passes.tightening import tighten_loops
from perfectplay.compiler.passes.tree_walks import forget_visited_vertices
from perfectplay.compiler.tables import ArrayTable, HashTable
from perfectplay.compiler.tree import Function, called_from
from perfectplay.compiler.types import BOOL, INT, NONE, Untranslatable

MOST_REPEATS = 4
"""How often one pass may find more to do in one function."""
SECONDS, SECONDS_WITHOUT_AN_ARRAY = 15, 2
"""The processor time after which no further pass is tried. Little is to be gained while a state is not all numbers."""


class TableKind(IntEnum):
    """The kinds of table, from the quickest for each state to the one that looks at the fewest states."""

    FILLED = 0
    ARRAY = 1
    HASHED = 2


class Report(NamedTuple):
    table: TableKind
    """The quickest kind that any of the program's tables has."""
    steps: int | None = None
    """The states times the moves at the limits, if the table is filled and the moves can be counted."""
    has_cheaper_moves: bool = False


def optimise(
    entry: Function, quickest: TableKind = TableKind.FILLED, poll: Callable[[], None] = lambda: None
) -> Report:
    """Changes a lowered program into one without any cached function. `poll` may raise, to break that off."""
    program = _Program(entry, poll)
    program.settle()
    program.on_solvers(lambda function: slices_as_ends(entry, function))
    program.on_solvers(lambda function: merge_phases(entry, function))
    program.on_solvers(evaluate_constant_calls)
    program.prune()
    program.on_solvers(lambda function: forget_visited_vertices(entry, function, program.ranges))
    program.on_solvers(lambda function: sets_as_masks(entry, function, program.ranges))
    program.on_solvers(lambda function: subsequences_as_masks(entry, function, program.ranges))
    program.on_solvers(lambda function: keep_differences(entry, function))
    program.on_solvers(lambda function: keep_remainders(entry, function, program.ranges), repeats=1)
    program.on_solvers(lambda function: compute_determined_field(program.invariants(function)))
    for function in called_from(entry):
        index_slices(function)
    program.settle()
    for function in program.solvers:
        if function.may_repeat:  # It is asked again for the table. Now it may spare the other passes.
            require_short_cycles(program.invariants(function))
    if any(one.type not in (INT, BOOL) for function in program.solvers for one in function.parameters):
        program.seconds = SECONDS_WITHOUT_AN_ARRAY
    program.prune()
    program.on_repeated(lambda function: index_scans(function, program.ranges, program.effects))
    program.on_repeated(
        lambda function: tighten_loops(function, program.ranges, program.effects, program.holds(function))
    )
    program.prune()
    program.on_repeated(
        lambda function: use_prefix_sums(function, program.ranges, program.effects, program.holds(function))
    )
    program.on_repeated(lambda function: lift_loops(function, program.ranges, program.effects))
    program.on_solvers(lambda function: peel_first_move(program.invariants(function), program.ranges), repeats=1)
    report = program.make_tables(quickest)
    initialise_derived_values(entry)
    program.settle()
    program.prune()
    for function in called_from(entry):
        use_sentinels(function, program.ranges)
        if quickest <= TableKind.ARRAY and number_in_array(function, program.ranges):
            report = min(report, Report(TableKind.ARRAY), key=lambda one: one.table)
    simplify(entry)
    return report._replace(has_cheaper_moves=program.has_cheaper_moves)


class _Program:
    """A program under way, with the analyses of its present form."""

    def __init__(self, entry: Function, poll: Callable[[], None]) -> None:
        self._entry, self._poll, self._began = entry, poll, time.thread_time()
        self.has_cheaper_moves = False
        self.seconds = SECONDS
        self._ranges: Ranges | None = None
        self._invariants: dict[Function, Invariants] = {}

    @property
    def solvers(self) -> list[Function]:
        return [function for function in called_from(self._entry) if function.is_cached and function.is_recursive]

    @property
    def _has_time(self) -> bool:
        self._poll()
        return time.thread_time() - self._began < self.seconds

    @property
    def ranges(self) -> Ranges:
        self._ranges = self._ranges or Ranges.as_far_as_known(self._entry)
        return self._ranges

    @property
    def effects(self) -> Effects:
        return Effects(called_from(self._entry))

    def invariants(self, function: Function) -> Invariants:
        self._poll()
        if function not in self._invariants:
            anchors = anchors_of(self._entry, function, after_reading=True)
            scope = anchors[0].body[anchors[0].body.index(anchors[0].statement) :] if len(anchors) == 1 else []
            self._invariants[function] = Invariants(self._entry, function, self.ranges, scope)
        return self._invariants[function]

    def holds(self, function: Function) -> Holds:
        if function.is_cached and function.is_recursive:
            return self.invariants(function).holds
        return Relations(self._entry, function, self.ranges).holds

    def settle(self) -> None:
        self._poll()
        simplify(self._entry)
        share_derived_values(self._entry)
        while hoist_static_arguments(self._entry):
            simplify(self._entry)
        self._forget()

    def _forget(self) -> None:
        self._ranges, self._invariants = None, {}

    def on_solvers(self, apply: Callable[[Function], bool], repeats: int = MOST_REPEATS) -> None:
        self._on(lambda function: function in self.solvers and apply(function), repeats)

    def on_repeated(self, apply: Callable[[Function], bool]) -> None:
        """Applies a pass to the functions that run for each position."""
        self.has_cheaper_moves |= self._on(
            lambda function: (
                function is not self._entry and not (function.is_library or function.is_total) and apply(function)
            ),
            MOST_REPEATS,
        )

    def _on(self, apply: Callable[[Function], bool], repeats: int) -> bool:
        """Returns whether the pass changed anything."""
        for turn in range(repeats):
            if not self._has_time or not any(map(apply, called_from(self._entry))):
                return turn > 0
            self.settle()
        return True

    def prune(self) -> None:
        for _ in range(MOST_REPEATS):
            if not self._has_time:
                return
            provers = {function: self.holds(function) for function in called_from(self._entry)}
            for invariants in self._invariants.values():
                invariants.function.deepest = invariants.deepest
            if not any([prune(function, self.ranges, holds) for function, holds in provers.items()]):  # noqa: C419
                return
            self.settle()

    def make_tables(self, quickest: TableKind) -> Report:
        reports = [Report(TableKind.HASHED)]
        for function in reversed(called_from(self._entry)):
            if function.is_cached and not is_derived(function) and function.result.type != NONE:
                reports.append(self._make_table(function, quickest))
                self._forget()
        return min(reports, key=lambda report: report.table)

    def _make_table(self, function: Function, quickest: TableKind) -> Report:
        invariants, result, values = self.invariants(function), function.result.type, self.ranges.of_result(function)
        if function.may_repeat:
            require_short_cycles(invariants)
            drop_ghosts(self._entry, function)
        is_numeric = invariants.numbers == function.parameters
        anchors = anchors_of(self._entry, function, after_reading=is_numeric and invariants.follow_the_input)
        region = Region(invariants, anchors, values)
        kinds = (FillingByLength, Filling) if quickest == TableKind.FILLED and region.is_numeric else ()
        if filling := next((one for one in (kind(region) for kind in kinds) if one.is_possible()), None):
            table = filling.new_table("table", result, values)
            if not filling.repeating_calls:
                answer_ranges(filling, table, self.ranges, self.effects)
                find_mexes(self._entry, filling, table, self.ranges, self.effects)
            moves = steps_of(function.body, self.ranges)
            filling.apply(table, self._entry)
            return Report(TableKind.FILLED, moves and moves * filling.states)
        if function.may_repeat:
            raise Untranslatable("play can go round, and its table cannot be filled in order")
        if (
            quickest <= TableKind.ARRAY
            and region.is_numeric
            and region.fits(list(region.lengths.values()), marks_unknown=True)
        ):
            axes = list(map(region.axis, function.parameters))
            memoise(function, ArrayTable("memo", axes, result, values, marks_unknown=True), anchors)
            return Report(TableKind.ARRAY)
        memoise(function, HashTable("memo", [one.type for one in function.parameters], result, values), anchors)
        return Report(TableKind.HASHED)
