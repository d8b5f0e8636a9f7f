"""The expressions of readable Python."""

import math
from collections.abc import Callable, Iterable

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import (
    COMPARISONS,
    OPPOSITES,
    PYTHON_OPERATORS,
    Level,
    Text,
    infix,
    is_omitted,
    number,
)
from perfectplay.compiler.builders import known_int, listed_items
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Function
from perfectplay.compiler.types import ANY, BOOL, FLOAT, INTEGERS, STR, DequeOf, ListOf, SetOf, Untranslatable

_CALLS = {
    "absolute": "abs",
    "minimum": "min",
    "maximum": "max",
    "code_of": "ord",
    "letter_of": "chr",
    "power_modulo": "pow",
    "to_float": "float",
    "truncate": "int",
    "rounded": "round",
    "gcd": "math.gcd",
    "isqrt": "math.isqrt",
    "floor_of": "math.floor",
    "ceiling_of": "math.ceil",
    "square_root": "math.sqrt",
    "logarithm": "math.log",
    "binary_logarithm": "math.log2",
    "decimal_logarithm": "math.log10",
}
"""The primitives that are a call of one of Python's functions."""
_OPERATORS = PYTHON_OPERATORS | {
    "divide": ("/", Level.PRODUCT),
    "repeat": ("*", Level.PRODUCT),
    "joined": ("|", Level.BITS),
    "common": ("&", Level.BITS),
    "without": ("-", Level.SUM),
    "in_only_one": ("^", Level.BITS),
    "is_subset": ("<=", Level.COMPARISON),
}
WORDS = "words"
"""The name of the iterator over the words of the input."""


class PythonValues:
    """The expressions of one function. Unless it `keeps_tuples`, a list may stand where the program has a tuple."""

    def __init__(self, scopes: Scopes, name: Callable[[Function | tree.Constant], str], keeps_tuples: bool) -> None:
        self._scopes, self._name, self._keeps_tuples = scopes, name, keeps_tuples

    def listed(self, nodes: Iterable[Expression]) -> str:
        return ", ".join(self.of(node).text for node in nodes)

    def items(self, node: Expression) -> Text:
        """Writes a collection whose items are only looked at, so that its type does not matter."""
        if is_primitive(node, "view", "members"):
            return self.of(node.operands[0])
        return self._sorted(node) if is_primitive(node, "sorted", "sorted_by") else self.of(node)

    def member(self, node: Expression, name: str) -> Text:
        text = self.items(node)
        return Text(f"({text}).{name}" if text.text.isdigit() else f"{text.within(Level.ATOM)}.{name}")

    def of(self, node: Expression) -> Text:
        if (items := listed_items(node)) is not None:
            return Text(f"({self.listed(items)}{',' if len(items) == 1 else ''})")
        match node:
            case tree.Literal():
                return _literal(node)
            case tree.Local():
                return Text(self._scopes.name(node.variable))
            case tree.Constant():
                return Text(self._name(node))
            case tree.Field(record=tree.Local(variable=whole)) if whole in self._scopes.unpacked:
                return Text(self._scopes.name(self._scopes.unpacked[whole][node.index]))
            case tree.Field():
                return Text(f"{self.of(node.record).within(Level.ATOM)}[{node.index}]")
            case tree.Convert():
                operand = self.of(node.operand)
                if node.operand.type == ANY and node.type == STR:  # It stands for `str` too.
                    return Text(f"str({operand})")
                return Text(f"int({operand})") if node.operand.type == BOOL and node.type in INTEGERS else operand
            case tree.Choice():
                yes, test, no = (self.of(part).within(Level.BITS) for part in (node.yes, node.condition, node.no))
                return Text(f"{yes} if {test} else {no}", Level.CHOICE)
            case tree.Call():
                return Text(f"{self._name(node.function)}({self.listed(node.operands)})")
            case tree.Primitive():
                return self._truth(node) if node.type == BOOL else self._primitive(node)
        raise Untranslatable(f"a {type(node).__name__} cannot be written in Python")

    def _truth(self, node: Expression, holds: bool = True) -> Text:
        if is_primitive(node, "not"):
            return self._truth(node.operands[0], not holds)
        if is_primitive(node, "contains"):
            return infix(
                self.of(node.operands[1]), "in" if holds else "not in", self.items(node.operands[0]), Level.COMPARISON
            )
        if is_primitive(node, *COMPARISONS):
            sign = COMPARISONS[node.name]
            return infix(
                self.of(node.operands[0]),
                sign if holds else OPPOSITES[sign],
                self.of(node.operands[1]),
                Level.COMPARISON,
            )
        if is_primitive(node, "is_kind") and _kind_in(node) == "None":
            return infix(self.of(node.operands[0]), "is" if holds else "is not", Text("None"), Level.COMPARISON)
        if is_primitive(node, "truth") and (node.operands[0].type.inner or node.operands[0].type == STR):
            return infix(
                Text(f"len({self.items(node.operands[0])})"), "!=" if holds else "==", Text("0"), Level.COMPARISON
            )
        if is_primitive(node, "truth") and node.operands[0].type in (*INTEGERS, FLOAT):
            return infix(self.of(node.operands[0]), "!=" if holds else "==", Text("0"), Level.COMPARISON)
        if is_primitive(node, "and", "or"):
            left, right = map(self.of, node.operands)
            text = infix(left, node.name, right, Level.AND if node.name == "and" else Level.OR)
        else:
            text = self._primitive(node) if isinstance(node, tree.Primitive) else self.of(node)
        return text if holds else Text(f"not {text.within(Level.ATOM)}", Level.AND)

    def _primitive(self, node: tree.Primitive) -> Text:
        name, operands = node.name, node.operands
        if name in _CALLS:
            return Text(f"{_CALLS[name]}({self.listed(operands)})")
        if name == "divide":  # Python divides two integers more exactly than their floats.
            operands = [one.operands[0] if is_primitive(one, "to_float") else one for one in operands]
        if name in _OPERATORS:
            return infix(self.of(operands[0]), _OPERATORS[name][0], self.of(operands[1]), _OPERATORS[name][1])
        match name:
            case "negate" | "invert":
                return Text(f"{'-' if name == 'negate' else '~'}{self.of(operands[0]).within(Level.ATOM)}", Level.SIGN)
            case "power":
                return Text(" ** ".join(self.of(operand).within(Level.ATOM) for operand in operands), Level.SIGN)
            case "bit_length":
                return self.member(operands[0], "bit_length()")
            case "bit_count":
                return Text(f'bin({self.of(operands[0])}).count("1")')
            case "truth":
                return Text(f"bool({self.of(operands[0])})")
            case "is_kind":
                return Text(f"isinstance({self.of(operands[0])}, {_kind_in(node)})")
            case "decimal":
                return Text(f"{'real_text' if operands[0].type == FLOAT else 'str'}({self.of(operands[0])})")
            case "parse_integer":
                return Text(f"int({self.listed(operands[:1] if known_int(operands[1]) == 10 else operands)})")
            case "blank":
                return Text("None")
            case "has_input":
                return (
                    Text(f"not comes_next({WORDS}, [{self.listed(operands)}])", Level.AND)
                    if operands
                    else Text(f"{WORDS}.__length_hint__()")
                )
        return self._on_collection(node)

    def _on_collection(self, node: tree.Primitive) -> Text:
        operands = node.operands
        match node.name:
            case "view" | "copy" | "sorted" | "sorted_by":
                text = self.items(operands[0] if node.name == "copy" else node)
                return Text(f"tuple({text})") if self._keeps_tuples or node.name == "copy" else text
            case "members" | "copied_members" | "frozenset_of":
                return Text(f"frozenset({self.items(operands[0])})")
            case "list_of" if isinstance(node.type, DequeOf):
                return Text(f"deque({self.items(operands[0])})")
            case "list_of":
                return self._list(operands[0])
            case "set_of" | "frozenset":
                return self._set(node)
            case "new_dict" | "dict_of":
                entries = (": ".join(self.of(one).text for one in listed_items(pair) or ()) for pair in operands)
                return Text(f"{{{', '.join(entries)}}}")
            case "new_cell":
                return Text("[None]")
            case "load":
                return Text(f"{self.of(operands[0]).within(Level.ATOM)}[0]")
            case "length":
                return Text(f"len({self.items(operands[0])})")
            case "item" | "letter" | "lookup":
                return self.place(*operands)
            case "count" | "index" | "find":
                return self.member(operands[0], f"{node.name}({self.of(operands[1])})")
            case "join":
                return self.member(operands[0], f"join({self.items(operands[1])})")
            case "pop":
                return self._popped(*operands)
            case "concat":
                pieces = [self.of(piece).within(Level.PRODUCT) for piece in operands]
                return Text(" + ".join(pieces), Level.SUM) if pieces else Text('""' if node.type == STR else "()")
            case "slice" | "stepped_slice":
                return Text(f"{self.of(operands[0]).within(Level.ATOM)}[{self.ends(operands[1:])}]")
            case "range":
                spelt = [self.of(operand).text for operand in operands]
                if spelt[2] == "1":
                    spelt = spelt[1:2] if spelt[0] == "0" else spelt[:2]
                return Text(f"range({', '.join(spelt)})")
        raise Untranslatable(f"{node.name} cannot be written in Python")

    def place(self, whole: Expression, index: Expression) -> Text:
        fields = listed_items(index) or []
        return Text(
            f"{self.items(whole).within(Level.ATOM)}[{self.listed(fields) if len(fields) > 1 else self.of(index)}]"
        )

    def ends(self, ends: Iterable[Expression]) -> str:
        return ":".join("" if is_omitted(end) else self.of(end).text for end in ends)

    def _popped(self, whole: Expression, index: Expression) -> Text:
        if known_int(index) == -1:
            return self.member(whole, "pop()")
        if not isinstance(whole.type, DequeOf):
            return self.member(whole, f"pop({self.of(index)})")
        return (
            self.member(whole, "popleft()")
            if known_int(index) == 0
            else Text(f"pop_from({self.listed([whole, index])})")
        )

    def _sorted(self, node: tree.Primitive) -> Text:
        reverse = "" if known_int(node.operands[-1]) == 0 else f", reverse={self.of(node.operands[-1])}"
        if node.name == "sorted":
            return Text(f"sorted({self.items(node.operands[0])}{reverse})")
        return Text(f"sorted_by({self.listed(node.operands)})")

    def _set(self, node: tree.Primitive) -> Text:
        members = node if node.name == "frozenset" else node.operands[0]
        if not is_primitive(members, "frozenset"):
            return Text(f"set({self.items(members.operands[0] if is_primitive(members, 'frozenset_of') else members)})")
        text = f"{{{self.listed(members.operands)}}}" if members.operands else ""
        return Text(text or "set()") if isinstance(node.type, SetOf) else Text(f"frozenset({text})")

    def _list(self, node: Expression) -> Text:
        if (items := listed_items(node)) is not None:
            return Text(f"[{self.listed(items)}]")
        if is_primitive(node, "repeat"):
            return infix(self._list(node.operands[0]), "*", self.of(node.operands[1]), Level.PRODUCT)
        if is_primitive(node, "table"):
            return Text(f"[{self.of(node.operands[0])} for _ in range({self.of(node.operands[1])})]")
        if is_primitive(node, "concat") and not node.operands:
            return Text("[]")
        is_new = is_primitive(node, "sorted", "sorted_by") or (
            isinstance(node.type, ListOf) and isinstance(node, tree.Call)
        )
        return self.items(node) if is_new else Text(f"list({self.items(node)})")


def _kind_in(test: tree.Primitive) -> str:
    assert isinstance(test.operands[1], tree.Literal)
    return str(test.operands[1].value)


def _literal(node: tree.Literal) -> Text:
    if node.type in INTEGERS:
        return number(node.value)
    if node.type == FLOAT:
        return Text(repr(node.value) if math.isfinite(node.value) else f'float("{node.value}")', Level.SIGN)
    text = ascii(node.value)
    return Text(f'"{text[1:-1]}"' if text.startswith("'") and '"' not in text else text)
