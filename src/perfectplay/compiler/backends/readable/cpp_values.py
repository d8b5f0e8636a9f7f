"""The types and the expressions of readable C++."""

from collections.abc import Callable, Iterable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.text import (
    COMPARISONS,
    OPPOSITES,
    PYTHON_OPERATORS,
    Level,
    Text,
    infix,
    is_omitted,
    listed_items,
    literal_in,
    number,
)
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.passes.inline_temporaries import root_of
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import (
    BOOL,
    INTEGERS,
    NEVER,
    STR,
    IteratorOf,
    ListOf,
    Record,
    TupleOf,
    Type,
    Untranslatable,
)

LONG_LONG, INT128 = 2**63 - 1, 2**127 - 1
ARITHMETIC = PYTHON_OPERATORS | {"floor_divide": ("/", Level.PRODUCT)}
_CALLED = {
    "minimum": "std::min<Int>",
    "maximum": "std::max<Int>",
    "floor_divide": "floor_div",
    "modulo": "mod",
    "absolute": "absolute",
    "gcd": "common_divisor",
    "isqrt": "integer_root",
    "power": "power",
    "bit_length": "bit_length",
    "bit_count": "bit_count",
}
"""The operations on numbers that C++ writes as calls."""
_CHECKED = ("add", "subtract", "multiply", "power", "shift_left")
_SEARCHES = {"count": "count_of", "index": "index_of", "contains": "contains"}
_LISTS = {"Int": "List", "bool": "List", "List": "Rows", "std::string": "Words"}


class CppUnit:
    """What the functions of one file share. With `casts_items`, lists hold fewer bits than an Int."""

    def __init__(self, functions: Sequence[Function], ranges: Ranges, names: Names, casts_items: bool) -> None:
        self.ranges, self.names, self.casts_items = ranges, names, casts_items
        self._letters: set[Variable] = set()
        self._find_letters(functions)

    def name(self, thing: Function | tree.Constant) -> str:
        """Returns the C++ name of a thing. The typed forms of one Python function share a name, as overloads."""
        definition = thing.definition if isinstance(thing, Function) else None
        return self.names.of(definition or thing, thing.name)

    def type_name(self, kind: Type) -> str:
        if kind in (*INTEGERS, NEVER):
            return "bool" if kind == BOOL else "Int"
        if kind == STR:
            return "std::string"
        if isinstance(kind, TupleOf | ListOf | IteratorOf):
            item = self.type_name(kind.item)
            return _LISTS.get(item, f"std::vector<{item}>")
        if isinstance(kind, Record):
            return f"std::tuple<{', '.join(map(self.type_name, kind.fields))}>"
        raise Untranslatable(f"{kind} has no plain C++")

    def type_of(self, variable: Variable) -> str:
        return "char" if variable in self._letters else self.type_name(variable.type)

    def is_letter(self, node: Expression) -> bool:
        """Whether an expression is a string that is sure to have one letter, and so is a char."""
        if isinstance(node, tree.Literal):
            return isinstance(node.value, str) and len(node.value) == 1 and node.value.isascii()
        return is_primitive(node, "letter") or (isinstance(node, tree.Local) and node.variable in self._letters)

    def _find_letters(self, functions: Sequence[Function]) -> None:
        flows: list[tuple[Variable, Expression]] = []
        never = set(functions[-1].parameters)
        for node in (node for function in functions for node in walk(*function.body)):
            if isinstance(node, tree.Assign):
                flows.append((node.variable, node.value))
            elif isinstance(node, tree.Call):
                flows += zip(node.function.parameters, node.operands, strict=True)
            elif isinstance(node, tree.For):
                (self._letters if node.source.type == STR else never).add(node.variable)
        self._letters = (self._letters | {variable for variable, _ in flows if variable.type == STR}) - never
        while others := {variable for variable, value in flows if not self.is_letter(value)} & self._letters:
            self._letters -= others


class Values:
    """The expressions of one function. `statements` writes the body of a block."""

    def __init__(self, unit: CppUnit, function: Function, statements: Callable[[list[Statement]], list[str]]) -> None:
        self._unit, self._statements = unit, statements
        self._names = unit.names.inner()
        module = getattr(function.definition, "__module__", "perfectplay")
        self._is_a_users = not module.startswith("perfectplay") or function.is_library

    def name(self, variable: Variable) -> str:
        return self._names.of(variable, variable.name)

    def spare_name(self, wanted: str) -> str:
        return self._names.of(object(), wanted)

    def for_variable(self, variable: Variable, node: Expression) -> Text:
        return self.raw(node) if self._unit.type_of(variable) == "char" else self.of(node)

    def of(self, node: Expression) -> Text:
        """Writes an expression in the C++ type that stands for its type."""
        text = self.raw(node)
        return Text(f"std::string(1, {text})") if self._unit.is_letter(node) else text

    def place(self, whole: Expression, index: Expression) -> Text:
        """Writes an item of a sequence as something to assign to."""
        sequence, known = self.of(whole), known_int(index)
        if known == -1:
            return Text(f"{sequence.within(Level.ATOM)}.back()")
        if (known or 0) < 0 or (self._is_a_users and self._unit.ranges.of(index).low < 0):
            return Text(f"item_at({sequence}, {self.of(index)})")
        return Text(f"{sequence.within(Level.ATOM)}[{self.of(index)}]")

    def is_infix(self, node: tree.Primitive) -> bool:
        """Whether an operator can be written as it is. C++'s / and % are Python's only where nothing is negative."""
        is_signed = any(self._unit.ranges.of(operand).low < 0 for operand in node.operands)
        is_plain = node.name in ARITHMETIC and not (node.name in _CALLED and is_signed) and not self._is_checked(node)
        return node.type in INTEGERS and is_plain

    def _is_checked(self, node: tree.Primitive) -> bool:
        """Whether an operation may overflow, so that the program must check it and stop."""
        ranges = self._unit.ranges
        if node.name in ("shift_left", "shift_right") and ranges.of(node.operands[1]).high >= 63:
            return True
        return node.name in _CHECKED and ranges.of(node).peak > INT128

    def raw(self, node: Expression) -> Text:
        """Writes an expression, and leaves a single letter as a char."""
        if (items := listed_items(node)) is not None:
            return self._spelt_out(node.type, items)
        match node:
            case tree.Literal():
                return self._literal(node)
            case tree.Local() if self._unit.type_name(node.type) == self._unit.type_name(node.variable.type):
                return Text(self.name(node.variable))
            case tree.Constant():
                return Text(self._unit.name(node))
            case tree.Field():
                return Text(f"std::get<{node.index}>({self.of(node.record)})")
            case tree.Convert():
                return self._converted(node)
            case tree.Choice():
                test, yes, no = (self.of(part).within(Level.OR) for part in (node.condition, node.yes, node.no))
                return Text(f"{test} ? {yes} : {no}", Level.CHOICE)
            case tree.Call():
                operands = map(self.for_variable, node.function.parameters, node.operands)
                return Text(f"{self._unit.name(node.function)}({', '.join(map(str, operands))})")
            case tree.Block():
                lines = indented(self._statements(node.body))
                return Text("\n".join([f"[&]() -> {self._unit.type_name(node.type)} {{", *lines, "}()"]))
            case tree.Primitive(name="fail"):
                return Text(f"(std::abort(), {self._unit.type_name(node.type)}{{}})")
            case tree.Primitive():
                return self._truth(node) if node.type == BOOL else self._primitive(node)
        raise Untranslatable(f"this {type(node).__name__.lower()} has no plain C++")

    def _listed(self, nodes: Iterable[Expression]) -> str:
        return ", ".join(self.of(node).text for node in nodes)

    def _literal(self, node: tree.Literal) -> Text:
        if node.type == BOOL:
            return Text("true" if node.value else "false")
        if node.type in INTEGERS:
            return number(node.value)
        if node.type != STR:
            raise Untranslatable(f"{node.value} has no plain C++")
        if self._unit.is_letter(node):
            return Text(f"'{escaped(node.value)}'")
        return Text(f'std::string("{escaped(node.value)}")')

    def _spelt_out(self, kind: Type, items: Sequence[Expression]) -> Text:
        name, texts = self._unit.type_name(kind), [self.of(item) for item in items]
        if name == "List" and self._unit.casts_items and not all(map(literal_in, items)):
            texts = [Text(f"(long long){text.within(Level.ATOM)}") for text in texts]
        return Text(f"{name}{{{', '.join(map(str, texts))}}}")

    def _converted(self, node: tree.Convert) -> Text:
        given, wanted = node.operand.type, node.type
        if given == BOOL and wanted in INTEGERS:
            return Text(f"Int({self.of(node.operand)})")
        if self._unit.type_name(given) == self._unit.type_name(wanted):
            return self.of(node.operand)
        if isinstance(given, TupleOf) and isinstance(wanted, Record) and isinstance(node.operand, tree.Local):
            fields = (f"{self.of(node.operand)}.at({index})" for index in range(len(wanted.fields)))
            return Text(f"{self._unit.type_name(wanted)}{{{', '.join(fields)}}}")
        raise Untranslatable(f"{given} as {wanted} has no plain C++")

    def _truth(self, node: Expression, holds: bool = True) -> Text:
        if is_primitive(node, "not"):
            return self._truth(node.operands[0], not holds)
        if is_primitive(node, *COMPARISONS):
            sign = COMPARISONS[node.name] if holds else OPPOSITES[COMPARISONS[node.name]]
            first, second = node.operands
            if node.name == "equal" and known_int(second) == 0:
                return infix(self._zero_or_not(first), sign, Text("0"), Level.COMPARISON)
            left, right = map(self.raw if all(map(self._unit.is_letter, node.operands)) else self.of, node.operands)
            return infix(left, sign, right, Level.COMPARISON)
        if is_primitive(node, "truth"):
            [operand] = node.operands
            if operand.type in INTEGERS:
                return infix(self._zero_or_not(operand), "!=" if holds else "==", Text("0"), Level.COMPARISON)
            return Text(f"{'!' if holds else ''}{self.of(operand).within(Level.ATOM)}.empty()", Level.SIGN)
        if is_primitive(node, "and", "or"):
            left, right = map(self.of, node.operands)
            text = infix(left, "&&", right, Level.AND) if node.name == "and" else infix(left, "||", right, Level.OR)
        else:
            text = self._primitive(node) if isinstance(node, tree.Primitive) else self.of(node)
        return text if holds else Text(f"!{text.within(Level.ATOM)}", Level.AND)

    def _zero_or_not(self, node: Expression) -> Text:
        """Writes a number that is only compared with 0, so that the sign of a remainder does not matter."""
        if is_primitive(node, "modulo"):
            return infix(self.of(node.operands[0]), "%", self.of(node.operands[1]), Level.PRODUCT)
        return self.of(node)

    def _primitive(self, node: tree.Primitive) -> Text:
        name, operands = node.name, node.operands
        if self.is_infix(node):
            sign, level = ARITHMETIC[name]
            left, right = map(self.of, operands)
            if _may_be_an_int(operands[0]) and (name == "shift_left" or _may_be_an_int(operands[1])):
                left = Text(f"Int({left})")
            return infix(left, sign, right, level)
        if node.type in INTEGERS and self._is_checked(node):
            return Text(f"checked_{name}({self._listed(operands)})")
        if name == "gcd" and is_primitive(inner := operands[0], "gcd") and known_int(inner.operands[0]) == 0:
            operands = [inner.operands[1], operands[1]]
        if name in _CALLED and node.type in INTEGERS:
            return Text(f"{_CALLED[name]}({self._listed(operands)})")
        if name in _SEARCHES and (operands[0].type != STR or self._unit.is_letter(operands[1])):
            wanted = self.raw(operands[1]) if operands[0].type == STR else self.of(operands[1])
            return Text(f"{_SEARCHES[name]}({self.of(operands[0])}, {wanted})")
        match name:
            case "negate" | "invert":
                return Text(f"{'-' if name == 'negate' else '~'}{self.of(operands[0]).within(Level.ATOM)}", Level.SIGN)
            case "code_of" if self._unit.is_letter(operands[0]):
                return Text(f"Int({self.raw(operands[0])})")
            case "decimal" if not self._unit.casts_items:
                return Text(f"std::to_string({self.of(operands[0])})")
            case "item" | "letter":
                text = self.place(*operands)
                return Text(f"Int({text})") if self._unit.casts_items and node.type in INTEGERS else text
        return self._sequence(node)

    def _sequence(self, node: tree.Primitive) -> Text:
        operands, kind = node.operands, self._unit.type_name(node.type)
        match node.name:
            case "view" | "list_of" | "copy":
                return self.of(operands[0])
            case "length":
                return Text(f"len({self.of(operands[0])})")
            case "pop" if known_int(operands[1]) == -1:
                return Text(f"popped({self.of(operands[0])})")
            case "sorted" if known_int(operands[1]) is not None:
                text = f"sorted({self.of(operands[0])})"
                return Text(f"reversed({text})" if known_int(operands[1]) else text)
            case "repeat" if len(items := listed_items(_unwrapped(operands[0])) or []) == 1:
                count = self.of(operands[1])
                if self._is_a_users and self._unit.ranges.of(operands[1]).low < 0:
                    count = Text(f"std::max<Int>({count}, 0)")
                return Text(f"{kind}({count}, {self.of(items[0])})")
            case "concat":
                pieces = [self._piece(node.type, piece) for piece in operands] or [f"{kind}()"]
                while len(pieces) > 1:
                    pieces[:2] = [f"concatenated({pieces[0]}, {pieces[1]})"]
                return Text(pieces[0])
            case "slice" | "stepped_slice":
                return self._slice(*operands)
        raise Untranslatable(f"{node.name} has no plain C++")

    def _piece(self, kind: Type, node: Expression) -> str:
        items = listed_items(node)
        return (self.of(node) if items is None else self._spelt_out(kind, items)).text

    def _slice(self, whole: Expression, *ends: Expression) -> Text:
        given = [None if is_omitted(end) else end.operand if isinstance(end, tree.Convert) else end for end in ends]
        low, high, step = [*given, None][:3]
        stride, sequence = known_int(step) if step else 1, self.of(whole)
        if stride is None or (stride < 0 and (low or high)):
            raise Untranslatable("this slice has no plain C++")
        if stride < 0:
            sequence = Text(f"reversed({sequence})")
            if stride == -1:
                return sequence
        whole_length = f"len({self.of(whole)})" if root_of(whole) else "1LL << 60"
        stop = self.of(high).text if high else whole_length
        stepped = f", {abs(stride)}" if abs(stride) > 1 else ""
        return Text(f"slice({sequence}, {self.of(low) if low else 0}, {stop}{stepped})")


def escaped(text: str) -> str:
    """Escapes a text for a C++ literal. All but plain signs go by number, so that no text can become code."""
    return "".join(
        chr(byte) if 32 <= byte < 127 and chr(byte) not in "\\'\"?" else f"\\{byte:03o}" for byte in text.encode()
    )


def _unwrapped(node: Expression) -> Expression:
    return _unwrapped(node.operands[0]) if is_primitive(node, "view", "list_of") else node


def _may_be_an_int(node: Expression) -> bool:
    """Whether C++ may give an expression only 32 bits."""
    if isinstance(node, tree.Choice):
        return _may_be_an_int(node.yes) and _may_be_an_int(node.no)
    return isinstance(node, tree.Literal) or (
        is_primitive(node, "negate", "invert") and _may_be_an_int(node.operands[0])
    )
