"""Finding the mex of a range of table entries without going through them.

It applies to a list that one loop fills from cells that lie side by side, and of which only the mex is taken. Where the
range ends just before the cell, a segment tree holds the latest place of each value. Else each value has a sorted list
of its places, which takes time in proportion to the mex.

    for y in range(x // 2, x):                  mex_since(latest, x // 2)
        reached.append(table[y])
    mex(reached)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from perfectplay.compiler import library, tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.invariants import number
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import literal, local, operation, temporary, tuple_of
from perfectplay.compiler.editing import copied, replace_expressions
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.core_types import list_type
from perfectplay.compiler.passes.library_calls import library_call
from perfectplay.compiler.passes.range_queries import SHORTEST, Line
from perfectplay.compiler.passes.tabulation import Filling
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import all_bodies, calls_in, is_local, mentions_in, uses_of
from perfectplay.compiler.tables import ArrayTable, Axis
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import INT, Slot


class _Query(NamedTuple):
    line: Line
    emptying: tree.Assign
    mex: tree.Call


def find_mexes(entry: Function, filling: Filling, table: ArrayTable, ranges: Ranges, effects: Effects) -> None:
    """Replaces such loops in the function that fills a table, and in the entry, where a first move was peeled off."""
    if len(filling.parameters) != 1 or filling.kept_rows:
        return
    lines = {
        function: [Line.of(loop, function, filling, table, ranges, effects) for loop in _long_loops(function, ranges)]
        for function in (filling.function, entry)
    }
    queries = {
        function: [found for line in own if line and (found := _query(line, function))]
        for function, own in lines.items()
    }
    if not queries[filling.function]:
        return
    is_trailing = not queries[entry] and all(one.line.ends_before_the_cell() for one in queries[filling.function])
    index = _LatestPlaces(filling, table) if is_trailing else _AllPlaces(filling, table)
    for function, own in queries.items():
        for query in own:
            _replace(query, function, index, ranges.of(query.line.loop.source).high)


def _long_loops(function: Function, ranges: Ranges) -> list[tree.For]:
    return [
        node for node in walk(*function.body) if isinstance(node, tree.For) and ranges.of(node.source).high >= SHORTEST
    ]


def _query(line: Line, function: Function) -> _Query | None:
    match line.statements:
        case [tree.Do(tree.Primitive(name="append", operands=[tree.Local(variable=reached), tree.Call() as entry]))]:
            pass
        case _:
            return None
    nodes = walk(*function.body)
    emptyings = [node for node in nodes if isinstance(node, tree.Assign) and node.variable is reached]
    mexes = [call for call in calls_in(function.body) if call.function.is_mex and _is_all_of(call.operands[0], reached)]
    if entry is not line.call or len(emptyings) != 1 or len(mexes) != 1 or mentions_in(function.body)[reached] != 3:
        return None
    around = (walk(node) for node in nodes if isinstance(node, tree.For | tree.While) and node is not line.loop)
    runs_once = all(emptyings[0] in inside for inside in around if line.loop in inside)
    is_empty = not any(isinstance(node, tree.Literal) for node in walk(emptyings[0])) and not uses_of(emptyings)
    return _Query(line, emptyings[0], mexes[0]) if runs_once and is_empty and not calls_in(emptyings) else None


def _is_all_of(value: Expression, items: Variable) -> bool:
    while is_primitive(value, "view", "copy"):
        value = value.operands[0]
    return is_local(value, items)


class _Index(ABC):
    """What is kept of the values so far. A cell's place is its rank in the order of filling."""

    def __init__(self, filling: Filling, table: ArrayTable, variable: Variable, adding: Callable[..., None]) -> None:
        self._sign, self._variable, cell = filling.order[0].sign, variable, number(filling.parameters[0])
        self._function: Function | None = None
        noting = library_call(adding, local(variable), table.get([cell]), self._place_of(cell))
        filling.after_each.append(tree.Do(noting))

    @abstractmethod
    def mex(self, far: Expression, near: Expression) -> Expression: ...

    def _place_of(self, key: Expression) -> Expression:
        return copied(key) if self._sign < 0 else operation("negate", copied(key))

    def _call(self, definition: Callable[..., int], *keys: Expression) -> Expression:
        """Calls a function of the library, which all calls share."""
        operands = [local(self._variable), *map(self._place_of, keys)]
        self._function = self._function or library_call(definition, *operands).function
        return tree.Call(INT, self._function, operands)


class _AllPlaces(_Index):
    def __init__(self, filling: Filling, table: ArrayTable) -> None:
        places = Variable("places", Slot(list_type(list_type(INT))), is_global=True)
        filling.before.append(tree.Assign(places, primitive("list_of", places.type, tuple_of([], list_type(INT)))))
        super().__init__(filling, table, places, library.add_place)

    def mex(self, far: Expression, near: Expression) -> Expression:
        return self._call(library.mex_between, far, near)


class _LatestPlaces(_Index):
    def __init__(self, filling: Filling, table: ArrayTable) -> None:
        [parameter] = filling.parameters
        nodes = operation("shift_left", 2, operation("bit_length", filling.region.axis(parameter).size))
        never = -filling.region.lengths[parameter] - filling.region.extents[parameter].peak
        latest = ArrayTable("latest", [Axis(nodes)], INT, Range(never, -never), marks_unknown=False, first=never)
        filling.before.append(latest.emptying())
        super().__init__(filling, table, latest.variable, library.set_latest)

    def mex(self, far: Expression, near: Expression) -> Expression:
        return self._call(library.mex_since, far)


def _replace(query: _Query, function: Function, index: _Index, longest: int) -> None:
    least, ([near], [far]) = temporary("least", INT), query.line.ends()
    found = index.mex(far, near)
    found.bounds = Range(0, longest)
    new: dict[Statement, list[Statement]] = {
        query.emptying: [tree.Assign(least, literal(0))],
        query.line.loop: query.line.if_any_turn([tree.Assign(least, found)]),
    }
    replace_expressions(function.body, lambda node: local(least) if node is query.mex else node)
    for body in list(all_bodies(function.body)):
        body[:] = [statement for old in body for statement in new.get(old, [old])]
