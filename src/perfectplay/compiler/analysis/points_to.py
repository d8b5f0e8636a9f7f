"""Steensgaard's analysis: the groups of variables and function results among which lists, sets and dicts are passed."""

from collections.abc import Hashable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by
from perfectplay.compiler.queries import expressions_of
from perfectplay.compiler.tree import Expression, Function, walk
from perfectplay.compiler.types import Mutable, holds


class PointsTo:
    def __init__(self, functions: Sequence[Function]) -> None:
        self._parents: dict[Hashable, Hashable] = {}
        self._holders: dict[Expression, Hashable | None] = {}
        changed: list[Expression] = []
        for function in functions:
            for node in walk(*function.body):
                self._follow(node, function)
                if isinstance(node, tree.Primitive) and (target := changed_by(node)):
                    changed.append(target)
        crowded = set(map(self._root, self._parents))
        keys = filter(None, map(self._key, changed))
        self._shared = {key for key in keys if key[0] in crowded or not isinstance(key[0], tree.Variable)}

    def group_of(self, value: Expression) -> Hashable | None:
        """Returns a key for a list, a set or a dict that may be changed under another name, or None for any other."""
        key = self._key(value)
        return key if key in self._shared else None

    def _key(self, value: Expression) -> tuple[Hashable, str] | None:
        holder = self._holder(value)
        return None if holder is None else (self._root(holder), str(value.type))

    def _follow(self, node: tree.Node, function: Function) -> None:
        match node:
            case tree.Assign(variable, value) | tree.For(variable, value) if holds(variable.type, Mutable):
                self._join(variable, self._holder(value))
            case tree.Return(Expression() as value) | tree.Yield(value):
                self._join(function, self._holder(value))
            case tree.Call():
                for parameter, operand in zip(node.function.parameters, node.operands, strict=True):
                    self._join(parameter, self._holder(operand))
            case tree.Primitive(operands=[target, *stored]) if changed_by(node):
                for value in stored:
                    self._join(self._holder(target), self._holder(value))

    def _holder(self, value: Expression) -> Hashable | None:
        """Returns something in whose group a value's lists are, or None if they are new or it has none."""
        if value not in self._holders:
            self._holders[value] = self._new_holder(value) if holds(value.type, Mutable) else None
        return self._holders[value]

    def _new_holder(self, value: Expression) -> Hashable | None:
        match value:
            case tree.Local():
                return value.variable
            case tree.Constant():
                return value
            case tree.Call():
                return value.function
        results = [node.value for node in walk(value) if isinstance(node, tree.Result)]
        parts = results if isinstance(value, tree.Block) else expressions_of(value)
        holders = [holder for holder in map(self._holder, parts) if holder is not None]
        for holder in holders[1:]:
            self._join(holders[0], holder)
        return holders[0] if holders else None

    def _join(self, first: Hashable | None, second: Hashable | None) -> None:
        if first is not None and second is not None and (one := self._root(first)) is not (other := self._root(second)):
            self._parents[one] = other

    def _root(self, holder: Hashable) -> Hashable:
        while holder in self._parents:
            holder = self._parents[holder]
        return holder
