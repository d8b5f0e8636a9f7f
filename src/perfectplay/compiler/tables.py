"""The two kinds of table that hold a function's results: a hash table, and an array with an index for each number."""

from collections.abc import Sequence
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.builders import (
    convert,
    expression,
    is_none,
    item_of,
    literal,
    local,
    negation,
    operation,
    record,
    tuple_of,
)
from perfectplay.compiler.editing import copied
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression, Statement, Variable
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    INT,
    NONE,
    DictOf,
    ListOf,
    Maybe,
    Record,
    Slot,
    TupleOf,
    Type,
    slot_for,
)

LARGEST_MARKED = 10**30
"""The largest result for which a smaller number can mark a cell as unknown."""


class HashTable:
    def __init__(self, name: str, key: Sequence[Type], result: Type, values: Range) -> None:
        kind = DictOf(slot_for(key[0] if len(key) == 1 else Record(tuple(key))), slot_for(result))
        self.variable = Variable(name, Slot(kind), is_global=True)
        self._result, self._values = result, values

    def emptying(self) -> Statement:
        return tree.Assign(self.variable, primitive("new_dict", self.variable.type))

    def has(self, key: Sequence[Expression]) -> Expression:
        return primitive("contains", BOOL, local(self.variable), _whole(key))

    def get(self, key: Sequence[Expression]) -> Expression:
        return tree.Primitive(self._result, "lookup", [local(self.variable), _whole(key)], bounds=self._values)

    def set(self, key: Sequence[Expression], value: Expression) -> Statement:
        return tree.Do(primitive("put", NONE, local(self.variable), _whole(key), value))


def _whole(key: Sequence[Expression]) -> Expression:
    return copied(key[0]) if len(key) == 1 else record(list(map(copied, key)))


class Axis(NamedTuple):
    """How one number of a key becomes an index: less `offset`, and modulo `size` if the rows are used in turn."""

    size: Expression
    offset: int = 0
    wraps: bool = False
    is_short: bool = False
    """Whether it has too few cells to be worth a row for each value of the others."""


class ArrayTable:
    """An array. If it `marks_unknown`, each cell starts with a value that no result has."""

    def __init__(
        self, name: str, axes: Sequence[Axis], result: Type, values: Range, marks_unknown: bool, first: int = 0
    ) -> None:
        self._order = sorted(range(len(axes)), key=lambda at: not axes[at].is_short)
        self._axes, self._result, self._values = [axes[at] for at in self._order], result, values
        self._cell = result
        self._first: Expression = primitive("blank", result) if result not in (INT, BOOL) else literal(first)
        if result == BOOL and not marks_unknown:
            self._first = literal(False)
        elif result in (INT, BOOL) and marks_unknown and values.peak < LARGEST_MARKED:
            self._cell, self._first = INT, expression(_below(values.low))
        elif marks_unknown:
            self._cell = Maybe(result)
            self._first = tree.Literal(self._cell, None)
        kind = self._cell
        for _ in axes:
            kind = ListOf(slot_for(kind))
        self.variable = Variable(name, Slot(kind), is_global=True)

    @staticmethod
    def can_hold(result: Type) -> bool:
        return result != ANY and not isinstance(result, Maybe)

    def emptying(self) -> Statement:
        value: Expression = copied(self._first)
        for depth, axis in enumerate(reversed(self._axes)):
            first = value if depth else tuple_of([value], value.type)
            items = tree.Primitive(TupleOf(value.type), "table" if depth else "repeat", [first, copied(axis.size)])
            value = primitive("list_of", ListOf(slot_for(value.type)), items)
        return tree.Assign(self.variable, value)

    def has(self, key: Sequence[Expression]) -> Expression:
        cell = self._cell_at(key)
        return negation(
            is_none(cell) if isinstance(self._cell, Maybe) else operation("equal", cell, copied(self._first))
        )

    def get(self, key: Sequence[Expression]) -> Expression:
        cell = self._cell_at(key)
        cell.bounds = self._values
        if self._cell == self._result:
            return cell
        return primitive("truth", BOOL, cell) if self._result == BOOL else tree.Convert(self._result, cell)

    def set(self, key: Sequence[Expression], value: Expression) -> Statement:
        *rows, last = self._indexes(key)
        operands = [self._row(rows), last, convert(value, self._cell)]
        return tree.Do(tree.Primitive(NONE, "set_item", operands, is_natural=True))

    def _cell_at(self, key: Sequence[Expression]) -> Expression:
        return self._row(self._indexes(key))

    def _row(self, indexes: Sequence[Expression]) -> Expression:
        row: Expression = local(self.variable)
        for index in indexes:
            row = item_of(row, index)
        return row

    def _indexes(self, key: Sequence[Expression]) -> list[Expression]:
        indexes = []
        for axis, number in zip(self._axes, (key[at] for at in self._order), strict=True):
            index = convert(copied(number), INT)
            index = operation("subtract", index, axis.offset) if axis.offset else index
            indexes.append(tree.Primitive(INT, "modulo", [index, copied(axis.size)], True) if axis.wraps else index)
        return indexes


Table = HashTable | ArrayTable


def cell_bytes(result: Type, values: Range, marks_unknown: bool) -> int:
    """Returns about how much memory one cell of an array takes in C++."""
    if result not in (INT, BOOL):
        return 8 * (len(result.inner) + marks_unknown) if isinstance(result, Record) else 64
    peak = max(values.peak, -_below(values.low) if marks_unknown else 0)
    return next((size for size in (1, 4, 8) if peak < 2 ** (8 * size - 1)), 16)


def _below(least: int) -> int:
    """Returns a round number that is less than `least`."""
    return -1 if least >= 0 else -int(10 ** len(str(-least)))
