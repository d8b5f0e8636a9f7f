"""What the functions of a program, or of one helper, share."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by, mutable_types_in
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.braces.arrays import is_a_table
from perfectplay.compiler.backends.readable.braces.unit import INT32, Unit
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect
from perfectplay.compiler.backends.readable.dialects.types import Types
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, root_of
from perfectplay.compiler.tree import Expression, Function, Variable
from perfectplay.compiler.types import BOOL, DictOf, SetOf, Type, Untranslatable

LARGEST_BYTE = 127
LARGEST_SMALL_COUNT = 2**30 - 1
"""The largest end and step of a loop whose counter has 32 bits. Their sum still fits."""


class File(NamedTuple):
    dialect: Dialect
    names: Names
    types: Types
    helper: Callable[[Function], str]
    """A function that adds a helper to the file, and returns its name."""
    variable_names: Collection[str]


class Table(NamedTuple):
    """A list that is stored as a plain array."""

    cell: str
    """The name of the form for the type of its cells."""
    depth: int

    @property
    def has_small_cells(self) -> bool:
        return self.cell in ("byte_type", "small_type")


class DialectUnit(Unit):
    def __init__(self, functions: Sequence[Function], ranges: Ranges, file: File, is_support: bool = False) -> None:
        super().__init__(functions, ranges, file.names)
        self.dialect, self.types, self.helper, self._is_support = file.dialect, file.types, file.helper, is_support
        self._variable_names = file.variable_names
        for node in self.nodes:  # A missing type is a plainer reason to refuse than a missing operation.
            if isinstance(node, Expression) and isinstance(node.type, DictOf | SetOf):
                self.types.name(node.type)
        lists = {node.variable for node in self.nodes if isinstance(node, tree.Assign) and node.variable.type.inner}
        self.tables = {variable: self._table(variable) for variable in lists if is_a_table(variable, self)}
        self.small_counters = self._small_counters() if "cast" in self.dialect else set()
        """The counters of loops that have 32 bits, and so can be an index as they are."""
        if self.dialect.lists_move:
            self._require_one_name_for_lists_that_grow()
        if not self.dialect.keeps_order_after_erasing:
            self._require_no_loop_over_erased_maps()

    def name(self, thing: Function | tree.Constant) -> str:
        key: object = thing
        if self._is_support and isinstance(thing, Function):  # Helpers that two others call are written once.
            parameters = ((self.types.stored(one.type), one in self.letters) for one in thing.parameters)
            key = thing.name, self.types.stored(thing.result.type), *parameters
            if thing.name in self._variable_names:  # Its name is chosen too late for them to avoid it.
                return self.names.of(key, f"{thing.name}_")
        return self.names.of(key, self.dialect.global_spelling(thing.name))

    def type_of(self, variable: Variable) -> str:
        if table := self.tables.get(variable):
            return self.array_type(table, table.depth)
        if variable in self.letters:
            return self.dialect.form("letter_type").text
        return (
            self.dialect.form("small_type").text if variable in self.small_counters else self.types.name(variable.type)
        )

    def array_type(self, table: Table, depth: int) -> str:
        return self.dialect.form("array_type", self.array_type(table, depth - 1)).text if depth else self.cell(table)

    def cell(self, table: Table) -> str:
        return self.dialect.form(table.cell).text

    def table_of(self, node: Expression) -> Table | None:
        """Returns the table of which an expression is the whole, a row or a cell."""
        root = root_of(node)
        return self.tables.get(root) if root else None

    def _table(self, variable: Variable) -> Table:
        found, kind, depth = self.ranges.summary(variable), variable.type, 0
        while kind.inner:
            found, kind, depth = found and found.item, kind.inner[0], depth + 1
        if kind == BOOL or found is None or found.peak > INT32:
            return Table("bool_type" if kind == BOOL else "int_type", depth)
        return Table("byte_type" if found.peak <= LARGEST_BYTE else "small_type", depth)

    def _small_counters(self) -> set[Variable]:
        small = {
            node: None
            for node in self.nodes
            if isinstance(node, tree.For) and is_primitive(node.source, "range") and not node.variable.is_global
            if all(self.ranges.of(end).peak <= LARGEST_SMALL_COUNT for end in node.source.operands)
        }
        assignments = assignments_in(node for function in self.functions for node in function.body)
        return {loop.variable for loop in small if assignments[loop.variable] == 1}

    def _require_one_name_for_lists_that_grow(self) -> None:
        borrowed = [one for function in self.functions for one in function.parameters]
        borrowed += [node.variable for node in self.nodes if isinstance(node, tree.For)]
        with_two_names: set[Type] = self.shared.union(*(mutable_types_in(one.type) for one in borrowed))
        for node in self.nodes:
            target = changed_by(node)
            if target and isinstance(node, tree.Primitive) and node.name in ("append", "replace_slice"):
                is_unaliased = isinstance(target, tree.Local) and target.variable in self.effects.unaliased
                if not is_unaliased and (target.type in with_two_names or root_of(target) is None):
                    raise Untranslatable("it adds to a list that may have two names")

    def _require_no_loop_over_erased_maps(self) -> None:
        erased = {
            node.operands[0].type for node in self.nodes if isinstance(node, tree.Primitive) and node.name == "erase"
        }
        if any(isinstance(node, tree.For) and node.source.type in erased for node in self.nodes):
            raise Untranslatable("it goes through a map in order, after taking keys out of it")
