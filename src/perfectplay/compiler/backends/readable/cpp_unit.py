"""What the functions of one readable C++ file share: the C++ type of each value, and the names."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import mutable_types_in, shared_types
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import root_of
from perfectplay.compiler.tree import Expression, Function, Variable, walk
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

INT32, LONG_LONG, INT128 = 2**31 - 1, 2**63 - 1, 2**127 - 1
SMALL_TYPES = ("Int", "bool", "char", "double")
LEAST_NARROWED = 10**5
"""The fewest cells in a table whose numbers get a narrower type than Int."""
_SIMPLE: dict[Type, str] = {BOOL: "bool", INT: "Int", FLOAT: "double", STR: "std::string", ANY: "Any", NONE: "void"}
_LISTS = {"Int": "List", "bool": "std::vector<char>", "List": "Rows", "std::string": "Words"}


class CppUnit:
    """The types and names of one file. With `casts_items`, lists hold fewer bits than an Int."""

    def __init__(
        self, functions: Sequence[Function], ranges: Ranges, names: Names, is_wide: bool, casts_items: bool
    ) -> None:
        self.ranges, self.names, self.is_wide, self.casts_items = ranges, names, is_wide, casts_items
        self.effects, self.shared = Effects(functions), shared_types(functions)
        self.nodes = [node for function in functions for node in walk(*function.body)]
        self._ordered = {node.source.type for node in self.nodes if isinstance(node, tree.For)}
        self._letters = self._letter_variables(functions[-1])
        self.narrow_items = self._narrow_tables()
        """The C++ type of the numbers in each table that needs fewer bits than an Int."""

    def name(self, thing: Function | tree.Constant) -> str:
        return self.names.of(thing, thing.name)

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
        return "char" if variable in self._letters else self.type_name(variable.type)

    def is_changed(self, parameter: Variable, function: Function) -> bool:
        """Whether a function may change the list, set or dict that it is given, and so takes a reference to it."""
        changed = self.effects.writes(*function.body) & mutable_types_in(parameter.type)
        return bool(changed) and not self.is_shared(parameter.type)

    def table_name(self, kind: Type, item: str) -> str:
        return f"std::vector<{self.table_name(kind.item, item)}>" if isinstance(kind, ListOf) else item

    def is_letter(self, node: Expression) -> bool:
        """Whether an expression is a string that is sure to have one letter, and so is a char."""
        match node:
            case tree.Literal(value=str(text)):
                return len(text) == 1 and text.isascii()
            case tree.Choice():
                return self.is_letter(node.yes) and self.is_letter(node.no)
        return is_primitive(node, "letter", "letter_of") or (
            isinstance(node, tree.Local) and node.variable in self._letters
        )

    def _letter_variables(self, entry: Function) -> set[Variable]:
        flows: list[tuple[Variable, Expression]] = []
        self._letters, never = set(), set(entry.parameters)
        for node in self.nodes:
            if isinstance(node, tree.Assign):
                flows.append((node.variable, node.value))
            elif isinstance(node, tree.Call):
                flows += zip(node.function.parameters, node.operands, strict=True)
            elif isinstance(node, tree.For):
                (self._letters if node.source.type == STR else never).add(node.variable)
            elif isinstance(node, tree.Read):
                never.update(one.variable for one in node.inputs)
        self._letters = (self._letters | {variable for variable, _ in flows if variable.type == STR}) - never
        while others := {variable for variable, value in flows if not self.is_letter(value)} & self._letters:
            self._letters -= others
        return self._letters

    def _narrow_tables(self) -> dict[Variable, str]:
        narrow = {}
        for variable in {node.variable: None for node in self.nodes if isinstance(node, tree.Assign)}:
            found, kind, cells = self.ranges.summary(variable), variable.type, 1
            while isinstance(kind, ListOf) and found and found.item and not self.is_shared(kind):
                found, kind, cells = found.item, kind.item, cells * found.high
            if found and kind == INT and cells >= LEAST_NARROWED and found.peak <= INT32 and self._is_a_table(variable):
                narrow[variable] = "signed char" if found.peak < 2**7 else "int"
        return narrow

    def _is_a_table(self, variable: Variable) -> bool:
        """Whether a list is only filled with one value, and then read and set number by number."""
        for node in self.nodes:
            if isinstance(node, tree.Assign) and node.variable is variable and filling_of(node.value) is None:
                return False
            for child in node.children():
                is_a_row = isinstance(child, Expression) and child.type != INT and root_of(child) is variable
                if is_a_row and not (
                    isinstance(node, Expression) and is_primitive(node, "view", "item", "set_item", "length")
                ):
                    return False
        return True


def filling_of(node: Expression) -> tuple[Expression, Expression] | None:
    """Returns the length and the item of a sequence that is one item repeated."""
    while is_primitive(node, "list_of"):
        node = node.operands[0]
    match node:
        case tree.Primitive(name="repeat", operands=[tree.Convert(operand=tree.Primitive(operands=[item])), length]):
            return length, item
        case tree.Primitive(name="table", operands=[item, length]):
            return length, item
    return None
