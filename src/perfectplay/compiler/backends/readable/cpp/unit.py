"""What the functions of one readable C++ file share: the C++ type of each value, and the names."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import mutable_types_in
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.braces.arrays import is_a_table
from perfectplay.compiler.backends.readable.braces.unit import INT32, Unit
from perfectplay.compiler.tree import Function, Variable
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    CellOf,
    DequeOf,
    DictOf,
    FrozenSetOf,
    IteratorOf,
    ListOf,
    Maybe,
    Record,
    SetOf,
    Type,
)

SMALL_TYPES = ("Int", "bool", "char", "double")
LEAST_NARROWED = 10**5
"""The fewest cells in a table whose numbers get a narrower type than Int."""
_SIMPLE: dict[Type, str] = {BOOL: "bool", INT: "Int", FLOAT: "double", STR: "std::string", ANY: "Any", NONE: "void"}
_LISTS = {"Int": "List", "bool": "std::vector<char>", "List": "Rows", "std::string": "Words"}


class CppUnit(Unit):
    """The types and names of one file. With `casts_items`, lists hold fewer bits than an Int."""

    def __init__(
        self, functions: Sequence[Function], ranges: Ranges, names: Names, is_wide: bool, casts_items: bool
    ) -> None:
        super().__init__(functions, ranges, names)
        self.is_wide, self.casts_items = is_wide, casts_items
        self._ordered = {node.source.type for node in self.nodes if isinstance(node, tree.For)}
        self.narrow_items = self._narrow_tables()
        """The C++ type of the numbers in each table that needs fewer bits than an Int."""

    def type_name(self, kind: Type) -> str:
        plain = self.container_name(kind)
        return f"Shared<{plain}>" if self.is_shared(kind) else plain

    def is_shared(self, kind: Type) -> bool:
        return kind in self.shared or isinstance(kind, CellOf)

    def container_name(self, kind: Type) -> str:
        """Returns the C++ type of a value itself, even if its variables only point to it."""
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        inner = [self.type_name(one) for one in kind.inner]
        match kind:
            case Record():
                return f"std::tuple<{', '.join(inner)}>"
            case Maybe():
                return f"std::optional<{inner[0]}>"
            case DequeOf() | IteratorOf():
                return f"std::deque<{inner[0]}>"
            case FrozenSetOf() | SetOf():
                return f"std::set<{inner[0]}>"
            case CellOf():
                return inner[0]
            case DictOf() if kind in self._ordered:
                return f"OrderedMap<{', '.join(inner)}>"
            case DictOf():
                is_hashed = kind.item == STR or (kind.item == INT and not self.is_wide)
                return f"std::unordered_map<{', '.join(inner if is_hashed else [*inner, 'Hash'])}>"
        return _LISTS.get(inner[0], f"std::vector<{inner[0]}>")

    def type_of(self, variable: Variable) -> str:
        if variable in self.narrow_items:
            return self.table_name(variable.type, self.narrow_items[variable])
        return "char" if variable in self.letters else self.type_name(variable.type)

    def is_changed(self, parameter: Variable, function: Function) -> bool:
        """Whether a function may change the list, set or dict that it is given, and so takes a reference to it."""
        changed = self.effects.writes(*function.body) & mutable_types_in(parameter.type)
        return bool(changed) and not self.is_shared(parameter.type)

    def table_name(self, kind: Type, item: str) -> str:
        return f"std::vector<{self.table_name(kind.item, item)}>" if isinstance(kind, ListOf) else item

    def _narrow_tables(self) -> dict[Variable, str]:
        narrow = {}
        for variable in {node.variable: None for node in self.nodes if isinstance(node, tree.Assign)}:
            found, kind, cells = self.ranges.summary(variable), variable.type, 1
            while isinstance(kind, ListOf) and found and found.item and not self.is_shared(kind):
                found, kind, cells = found.item, kind.item, cells * found.high
            if found and kind == INT and cells >= LEAST_NARROWED and found.peak <= INT32 and is_a_table(variable, self):
                narrow[variable] = "signed char" if found.peak < 2**7 else "int"
        return narrow
