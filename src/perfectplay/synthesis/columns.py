"""The values of terms on all the samples at once."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from perfectplay.model.expert import Array
from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import INTEGER, LIST, PARENTS, STRING, TRUTH, Expr
from perfectplay.synthesis.ragged import Ragged, as_array

VARIABLE_COST = 1
"""The cost of an integer argument. A list or a string is paid for by the operation that reads it."""


class Feature(NamedTuple):
    expr: Expr
    cost: int
    column: Array


class Columns:
    """Computes each term once. An integer gives an array, a list or a string a `Ragged`, and any other a list."""

    def __init__(self, cases: Sequence[Case], types: Mapping[str, str]) -> None:
        self._cases, self._types = cases, types
        self._known: dict[Expr, Any] = {}

    def __getitem__(self, expr: Expr) -> Any:
        if (column := self._known.get(expr)) is None:
            column = self._known[expr] = self._computed(expr)
        return column

    def _computed(self, expr: Expr) -> Any:
        if expr.name:
            return _column([case[expr.name] for case in self._cases], self._types[expr.name])
        if not expr.op:
            return expr.value
        if not expr.op.column:
            return _column(list(map(expr.op.definition, *map(self._values, expr.args))), expr.op.gives)
        with np.errstate(all="ignore"):  # A term that divides by 0 fails its tests later.
            return expr.op.column(*map(self.__getitem__, expr.args))

    def _values(self, expr: Expr) -> Sequence[Any]:
        column = self[expr]
        if not expr.op and not expr.name:
            return [column] * len(self._cases)
        return column.rows if isinstance(column, Ragged) else column if isinstance(column, list) else column.tolist()


def _column(values: list[Any], its_type: str) -> Any:
    if its_type in (LIST, PARENTS, STRING):
        return Ragged.of(values)
    return as_array(values) if its_type in (INTEGER, TRUTH) else values
