"""The operations on strings, lists, sets and maps."""

from collections.abc import Callable, Sequence
from functools import reduce

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.braces.arrays import filling_of
from perfectplay.compiler.backends.readable.dialects import support
from perfectplay.compiler.backends.readable.dialects.numbers import Numbers
from perfectplay.compiler.backends.readable.dialects.operands import Operands
from perfectplay.compiler.backends.readable.dialects.unit import LARGEST_SMALL_COUNT, DialectUnit
from perfectplay.compiler.backends.readable.text import LINE_LENGTH, Level, Text, is_omitted, wrapped_items
from perfectplay.compiler.builders import item_of, known_int, literal, operation, tuple_of
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.primitives import has_effects, is_primitive, primitive
from perfectplay.compiler.queries import is_cheap, root_of
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import (
    FLOAT,
    INT,
    STR,
    DictOf,
    FrozenSetOf,
    Maybe,
    Mutable,
    SetOf,
    TupleOf,
    Type,
    Untranslatable,
    holds,
)

_SUPPORT: dict[str, Callable[..., object]] = {
    "count": support.count_of,
    "index": support.index_of,
    "sorted_by": support.sorted_by,
    "joined": support.set_union,
    "common": support.set_intersection,
    "without": support.set_difference,
    "in_only_one": support.in_only_one,
    "is_subset": support.is_subset,
    "parse_integer": support.parse_integer,
    "repeat": support.repeated,
}
_NEW_LISTS = ("concat", "repeat", "table", "slice", "stepped_slice", "sorted", "sorted_by")
"""The primitives whose result nothing else holds, so that it need not be copied."""
LENDING = ("view", "members")


class Containers:
    def __init__(self, unit: DialectUnit, operands: Operands, numbers: Numbers) -> None:
        self._unit, self._dialect, self._types = unit, unit.dialect, unit.types
        self._operands, self._numbers = operands, numbers

    def form(self, name: str, kind: Type, *operands: Text | str, **named: object) -> Text:
        """Applies a form that may name the type of a container, and that of its items."""
        item = self._types.as_an_item(kind.inner[0])
        return self._dialect.form(name, *operands, type=self._types.name(kind), item=item, **named)

    def listed(self, kind: Type, items: Sequence[Expression]) -> Text:
        if not items:
            return self.form("new_list", kind)
        texts = list(map(self._numbers.exact, items))
        listed = ", ".join(map(str, texts))
        if len(listed) > LINE_LENGTH:
            listed = wrapped_items("", texts, "")
        return self.form("listed", kind, listed, count=len(items))

    def small(self, node: Expression) -> Text | None:
        """Writes an integer that the language gives with 32 bits, or returns None for any other."""
        if not isinstance(node, tree.Primitive):
            return None
        match node.name, node.operands:
            case "length", [whole]:
                return self._length(whole)
            case "code_of", [letter]:
                letter = letter if self._unit.is_letter(letter) else item_of(letter, 0)
                return self._dialect.form("code_of", self._operands.raw(letter))
            case "find", [text, part]:
                if self._unit.is_letter(part):
                    return self._dialect.form("find_letter", self.loosely(text), self._operands.raw(part))
                return self._dialect.form("find", self.loosely(text), self.loosely(part))
            case "item", _ if node.type == INT and (table := self._unit.table_of(node)) and table.has_small_cells:
                return self.cell(node)
        return None

    def loosely(self, node: Expression) -> Text:
        """Writes a string where a bare literal will do."""
        if isinstance(node, tree.Literal) and "\0" not in node.value:
            return Text(self._dialect.quoted(node.value))
        return self._operands.of(node)

    def cell(self, node: tree.Primitive) -> Text:
        """Writes the part of a table that a primitive reads or sets."""
        return Text(f"{self._operands.contents(node.operands[0]).within(Level.ATOM)}[{self.position(node)}]")

    def position(self, node: tree.Primitive) -> Text:
        """Writes the index that a primitive uses, counted from the start."""
        whole, index = node.operands[:2]
        if not self._may_count_back(node):
            return self._numbers.index(index)
        if has_effects(whole):
            raise Untranslatable("it changes a list while it counts from the end of another")
        length = primitive("length", INT, whole)
        if (back := known_int(index)) is None:
            return self._dialect.optional("narrow", self._operands.support(support.from_start, index, length))
        return Text(f"{self._length(whole).within(Level.SUM)} - {-back}", Level.SUM)

    def primitive(self, node: tree.Primitive) -> Text:
        text = self._on_text(node) or self._on_members(node) or self._on_lists(node)
        if text is None and node.name not in _SUPPORT:
            raise Untranslatable(f"it needs {node.name.replace('_', ' ')}")
        return text or self._operands.support(_SUPPORT[node.name], *node.operands)

    def snapshot(self, node: Expression) -> Text:
        """Writes the items of any container as a list that no later change can reach."""
        source = lender_of(node)
        if self._types.is_hashed(source.type):
            name = "keys" if isinstance(source.type, DictOf) else "members"
            return self.form(name, TupleOf(source.type.inner[0]), self._operands.of(source))
        if not isinstance(source.type, Mutable) or is_primitive(source, "list_of"):
            return self._operands.of(source)
        return self.form("copy", source.type, self._operands.of(source))

    def _may_count_back(self, node: tree.Primitive) -> bool:
        index = node.operands[1]
        if (known := known_int(index)) is not None:
            return known < 0
        return not node.is_natural and self._unit.ranges.of(index).low < 0

    def _length(self, whole: Expression) -> Text:
        source = lender_of(whole)
        if source.type == STR:
            name = "text_length"
        elif self._unit.table_of(source):
            name = "array_length"
        else:
            name = "size" if self._types.is_hashed(source.type) else "length"
        return self._dialect.form(name, self._operands.of(source))

    def _on_text(self, node: tree.Primitive) -> Text | None:
        dialect, of, operands = self._dialect, self._operands.of, node.operands
        match node.name:
            case "letter_of":
                return dialect.form("letter_of", self._numbers.index(operands[0]))
            case "decimal":
                return dialect.form("real_text" if operands[0].type == FLOAT else "decimal", of(operands[0]))
            case "parse_integer" if self._unit.is_letter(operands[0]) and known_int(operands[1]) == 10:
                code = tree.Primitive(INT, "code_of", operands[:1])
                return of(tree.Primitive(INT, "subtract", [code, literal(ord("0"))], bounds=Range(0, 9)))
            case "contains" if operands[0].type == STR:
                return of(operation("greater_or_equal", primitive("find", INT, *operands), 0))
            case "join":
                return dialect.form("join", self.loosely(operands[0]), self._operands.contents(operands[1]))
            case "concat" if node.type == STR:
                return self._joined_texts(operands or [literal("")])
            case "repeat" if node.type == STR:
                return self._operands.support(support.repeated_text, *operands)
        return None

    def _joined_texts(self, pieces: Sequence[Expression]) -> Text:
        first = self._operands.of(pieces[0])
        if "concat_texts" in self._dialect:
            return reduce(
                lambda text, one: self._dialect.form("concat_texts", text, self.loosely(one)), pieces[1:], first
            )
        texts = [first, *map(self._operands.raw, pieces[1:])]
        return Text(" + ".join(text.within(Level.PRODUCT) for text in texts), Level.SUM) if pieces[1:] else first

    def _on_members(self, node: tree.Primitive) -> Text | None:
        operands, kind = node.operands, node.type
        source = lender_of(operands[0]) if operands else node
        match node.name:
            case "contains" if self._types.is_hashed(source.type):
                name = "has_key" if isinstance(source.type, DictOf) else "has_member"
                return self._dialect.form(name, self._operands.of(source), self._numbers.exact(operands[1]))
            case "contains" if isinstance(source.type, FrozenSetOf | SetOf):
                return self._operands.support(support.is_in_set, source, operands[1])
            case "contains":
                return self._operands.of(operation("greater_or_equal", primitive("index", INT, *operands), 0))
            case "lookup":
                return self._dialect.form("lookup", self._operands.of(source), self._numbers.exact(operands[1]))
            case "new_dict":
                return self.form("new_dict", kind)
            case "dict_of" if not operands:
                return self.form("new_dict", kind)
            case "dict_of":
                return self._operands.support(support.dict_of, tuple_of(operands, operands[0].type))
            case "frozenset":
                items = tuple_of(operands, kind.inner[0])
                return self._operands.support(support.as_set, items) if operands[1:] else self._operands.of(items)
            case "set_of" if self._types.is_hashed(kind):
                items = source.operands[0] if is_primitive(source, "frozenset_of") else source
                return self.form("new_set", kind, self._as_a_list(items))
            case "set_of" | "frozenset_of" | "members" | "copied_members":
                if isinstance(source.type, FrozenSetOf | SetOf) and not self._types.is_hashed(source.type):
                    return self._operands.of(source)
                return self._operands.support(support.as_set, primitive("view", TupleOf(kind.inner[0]), source))
        return None

    def _as_a_list(self, node: Expression) -> Text:
        return self.snapshot(node) if self._types.is_hashed(lender_of(node).type) else self._operands.contents(node)

    def _on_lists(self, node: tree.Primitive) -> Text | None:
        operands, kind, contents = node.operands, node.type, self._operands.contents
        match node.name:
            case "view" | "copy":
                return self.snapshot(operands[0])
            case "list_of":
                source = lender_of(operands[0])
                is_new = is_primitive(source, *_NEW_LISTS) and not (
                    source.name == "concat" and len(source.operands) == 1
                )
                return contents(source) if is_new else self.form("copy", kind, self._as_a_list(source))
            case "new_cell":
                return self.listed(kind, [primitive("blank", kind.inner[0])])
            case "load":
                return self._dialect.form("item", contents(operands[0]), "0")
            case "item" | "letter":
                return self._item(node)
            case "pop" if known_int(operands[1]) == -1 and "pop_last" in self._dialect:
                return self._dialect.form("pop_last", contents(operands[0]))
            case "pop":
                return self._dialect.form("pop_at", contents(operands[0]), self.position(node))
            case "sorted" if kind.inner == (INT,) and known_int(operands[1]) == 0:
                return self.form("sorted", kind, self._as_a_list(operands[0]))
            case "sorted":
                return self._operands.support(support.in_order, *operands)
            case "table":
                return self._table(node)
            case "concat" if len(operands) > 2:
                return self.primitive(
                    primitive("concat", kind, primitive("concat", kind, *operands[:-1]), operands[-1])
                )
            case "concat" if len(operands) == 2:
                return self._operands.support(support.concatenated, *operands)
            case "concat":
                return self._operands.of(operands[0]) if operands else self.listed(kind, [])
            case "slice":
                return self._slice(node)
            case "stepped_slice":
                return self._stepped_slice(*operands)
        return None

    def _item(self, node: tree.Primitive) -> Text:
        whole = node.operands[0]
        if self._unit.table_of(node):
            is_a_truth = not node.type.inner and node.type != INT
            return self._dialect.optional("truth_of_cell", self.cell(node)) if is_a_truth else self.cell(node)
        is_at_hand = (root_of(whole) or isinstance(whole, tree.Constant | tree.Literal)) and not has_effects(whole)
        if self._may_count_back(node) and not is_at_hand:
            text = self._operands.support(support.item_at, *node.operands)
            return self._dialect.form("letter", text, "0") if node.name == "letter" else text
        return self._dialect.form(node.name, self._operands.contents(whole), self.position(node))

    def _table(self, node: tree.Primitive) -> Text:
        row, count = node.operands
        inner = filling_of(row)
        if not holds(row.type, Mutable):
            return self._operands.support(support.repeated, tuple_of([row], row.type), count)
        if inner is None or holds(inner[1].type, Mutable):
            raise Untranslatable("it needs a table of three or more indexes whose cells are no plain numbers")
        return self._operands.support(support.table_of, row, count)

    def _slice(self, node: tree.Primitive) -> Text:
        whole, low, high = node.operands
        if node.is_natural:
            operands = self._operands.contents(whole), self._numbers.index(low), self._numbers.index(high)
            if whole.type == STR:
                return self._dialect.form("substring", *operands)
            return self.form("sublist", node.type, *operands)
        ends = (_past_the_end(whole) if is_omitted(end) else end for end in (low, high))
        return self._operands.support(support.part_of, whole, *ends)

    def _stepped_slice(self, whole: Expression, *ends: Expression) -> Text:
        low, high, step = map(_given_end, ends)
        step = step or literal(1)
        stride = known_int(step)
        if stride is None and not (low and high):
            raise Untranslatable("it takes a slice whose direction is not known")
        first: Expression = literal(0)
        last = _past_the_end(whole)
        if stride is not None and stride < 0:
            first, last = last, literal(-LARGEST_SMALL_COUNT)
        function = support.stepped_text if whole.type == STR else support.stepped_part
        return self._operands.support(function, whole, low or first, high or last, step)


def _given_end(end: Expression) -> Expression | None:
    """Returns one end or the step of a slice as a number, or None if it was left out."""
    if is_omitted(end):
        return None
    if isinstance(end, tree.Convert) and isinstance(end.type, Maybe):
        return end.operand
    if isinstance(end.type, Maybe):
        raise Untranslatable("it takes a slice whose end may be None")
    return end


def _past_the_end(whole: Expression) -> Expression:
    return primitive("length", INT, whole) if is_cheap(whole) else literal(LARGEST_SMALL_COUNT)


def lender_of(node: Expression) -> Expression:
    """Returns the list or the set whose items an expression only lends."""
    while is_primitive(node, *LENDING):
        node = node.operands[0]
    return node
