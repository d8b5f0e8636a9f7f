"""A typed program as Python. A function that was translated from Python is quoted, and the others are written out."""

from collections.abc import Iterable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.backends.readable.text import (
    COMPARISONS,
    OPPOSITES,
    PYTHON_OPERATORS,
    Level,
    Text,
    infix,
    is_omitted,
    listed_items,
    number,
    wrapped_numbers,
)
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.syntax.quoting import built_in_behind, quoted
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import BOOL, INTEGERS, ListOf, Untranslatable

_BUILT_INS = {"absolute": "abs", "minimum": "min", "maximum": "max", "length": "len", "code_of": "ord"}


class PythonSource:
    """The Python of a function and all that it calls. `taken` are the names that the text around it defines."""

    def __init__(self, entry: Function, taken: Iterable[str] = ()) -> None:
        self._entry = entry
        self._written = _written_out(entry)
        self._nodes = [node for function in self._written for node in walk(*function.body)]
        called = [node.function.definition for node in self._nodes if isinstance(node, tree.Call)]
        helpers = [one for one in called if one and not built_in_behind(one)]
        self.imports, self._helpers = quoted(helpers)
        imported = [name for line in self.imports for name in line.partition(" import ")[2].split(", ")]
        self.names = Names(python_spelling, [*taken, *self._helpers, *imported])
        self._tables = list(dict.fromkeys(node for node in self._nodes if isinstance(node, tree.Constant)))
        for function in reversed(self._written):
            self.name(function)
        for table in self._tables:
            self.name(table)
        self._entry_body = _PythonBody(self, self.names.inner(), entry)

    def name(self, thing: Function | tree.Constant) -> str:
        if isinstance(thing, Function) and thing.definition:
            return built_in_behind(thing.definition) or thing.name
        return self.names.of(thing, thing.name)

    @property
    def parameters(self) -> list[str]:
        return self._entry_body.parameters

    @property
    def entry_lines(self) -> list[str]:
        return self._entry_body.statements(self._entry.body)

    @property
    def helpers(self) -> list[str]:
        """The definitions of all that the entry needs."""
        tables = [wrapped_numbers(f"{self.name(table)} = (", table.read(), ")") for table in self._tables]
        written = [self._definition(function) for function in self._written[:-1]]
        return [*tables, *self._helpers.values(), *written]

    @property
    def definitions(self) -> list[str]:
        return [*self.helpers, self._definition(self._entry)]

    def _definition(self, function: Function) -> str:
        body = _PythonBody(self, self.names.inner(), function)
        head = f"def {self.name(function)}({', '.join(body.parameters)}):"
        return "\n".join([head, *indented(body.statements(function.body))])


def _written_out(function: Function) -> list[Function]:
    """Returns a function and its callees, the callees first, as far as they have no Python of their own."""
    if function.definition:
        return []
    called = (node.function for node in walk(*function.body) if isinstance(node, tree.Call))
    return list(dict.fromkeys([*(one for inner in called for one in _written_out(inner)), function]))


class _PythonBody:
    def __init__(self, source: PythonSource, names: Names, function: Function) -> None:
        self._source, self._names = source, names
        self.parameters = list(map(self._name, function.parameters))

    def statements(self, body: Sequence[Statement]) -> list[str]:
        return [line for node in body for line in self._statement(node)] or ["pass"]

    def _name(self, variable: Variable) -> str:
        return self._names.of(variable, variable.name)

    def _statement(self, node: Statement) -> list[str]:
        match node:
            case tree.Assign():
                return [self._assignment(self._name(node.variable), node.value)]
            case tree.Do(tree.Primitive(name="set_item", operands=[whole, index, value])):
                return [self._assignment(f"{self._value(whole)}[{self._value(index)}]", value)]
            case tree.Do(tree.Primitive(name="append" | "gather", operands=[whole, value])):
                return [f"{self._value(whole)}.append({self._value(value)})"]
            case tree.If():
                lines = [f"if {self._value(node.condition)}:", *indented(self.statements(node.yes))]
                return [*lines, "else:", *indented(self.statements(node.no))] if node.no else lines
            case tree.While():
                return [f"while {self._value(node.condition)}:", *indented(self.statements(node.body))]
            case tree.For():
                head = f"for {self._name(node.variable)} in {self._value(node.source)}:"
                return [head, *indented(self.statements(node.body))]
            case tree.Return(Expression() as value):
                return [f"return {self._value(value)}"]
            case tree.Break():
                return ["break"]
        raise Untranslatable(f"a {type(node).__name__} cannot be written in Python")

    def _assignment(self, target: str, value: Expression) -> str:
        if is_primitive(value, *PYTHON_OPERATORS) and self._value(value.operands[0]).text == target:
            return f"{target} {PYTHON_OPERATORS[value.name][0]}= {self._value(value.operands[1])}"
        return f"{target} = {self._value(value)}"

    def _listed(self, nodes: Iterable[Expression]) -> str:
        return ", ".join(self._value(node).text for node in nodes)

    def _value(self, node: Expression) -> Text:
        if (items := listed_items(node)) is not None:
            return Text(f"({self._listed(items)}{',' if len(items) == 1 else ''})")
        match node:
            case tree.Literal():
                return number(node.value) if node.type in INTEGERS else Text(_literal(node.value))
            case tree.Local():
                return Text(self._name(node.variable))
            case tree.Constant():
                return Text(self._source.name(node))
            case tree.Field():
                return Text(f"{self._value(node.record).within(Level.ATOM)}[{node.index}]")
            case tree.Convert():
                operand = self._value(node.operand)
                return Text(f"int({operand})") if node.operand.type == BOOL else operand
            case tree.Choice():
                yes, test, no = (self._value(part).within(Level.BITS) for part in (node.yes, node.condition, node.no))
                return Text(f"{yes} if {test} else {no}", Level.CHOICE)
            case tree.Call():
                return Text(f"{self._source.name(node.function)}({self._listed(node.operands)})")
            case tree.Primitive():
                return self._truth(node) if node.type == BOOL else self._primitive(node)
        raise Untranslatable(f"a {type(node).__name__} cannot be written in Python")

    def _truth(self, node: Expression, holds: bool = True) -> Text:
        if is_primitive(node, "not"):
            return self._truth(node.operands[0], not holds)
        if is_primitive(node, *COMPARISONS, "contains"):
            left, right = map(self._value, node.operands)
            if node.name == "contains":
                return infix(right, "in" if holds else "not in", left, Level.COMPARISON)
            sign = COMPARISONS[node.name]
            return infix(left, sign if holds else OPPOSITES[sign], right, Level.COMPARISON)
        if is_primitive(node, "truth"):
            [operand] = node.operands
            value = self._value(operand) if operand.type in INTEGERS else Text(f"len({self._value(operand)})")
            return infix(value, "!=" if holds else "==", Text("0"), Level.COMPARISON)
        if is_primitive(node, "and", "or"):
            left, right = map(self._value, node.operands)
            text = infix(left, node.name, right, Level.AND if node.name == "and" else Level.OR)
        else:
            text = self._primitive(node) if isinstance(node, tree.Primitive) else self._value(node)
        return text if holds else Text(f"not {text.within(Level.ATOM)}", Level.COMPARISON)

    def _primitive(self, node: tree.Primitive) -> Text:
        name, operands = node.name, node.operands
        if name == "list_of":
            return self._list(operands[0])
        if name in _BUILT_INS:
            return Text(f"{_BUILT_INS[name]}({self._listed(operands)})")
        first, *others = map(self._value, operands)
        if name in PYTHON_OPERATORS:
            return infix(first, PYTHON_OPERATORS[name][0], others[0], PYTHON_OPERATORS[name][1])
        match name:
            case "view":
                return first
            case "negate":
                return Text(f"-{first.within(Level.ATOM)}", Level.SIGN)
            case "item" | "letter":
                return Text(f"{first.within(Level.ATOM)}[{others[0]}]")
            case "slice" | "stepped_slice":
                ends = ["" if is_omitted(end) else self._value(end).text for end in operands[1:]]
                return Text(f"{first.within(Level.ATOM)}[{':'.join(ends)}]")
            case "sorted":
                return Text(f"sorted({first}{', reverse=True' if others[0].text == 'True' else ''})")
            case "range":
                spelt = [first.text, *(other.text for other in others)]
                if spelt[2] == "1":
                    spelt = spelt[1:2] if spelt[0] == "0" else spelt[:2]
                return Text(f"range({', '.join(spelt)})")
        raise Untranslatable(f"{name} cannot be written in Python")

    def _list(self, node: Expression) -> Text:
        if (items := listed_items(node)) is not None:
            return Text(f"[{self._listed(items)}]")
        if is_primitive(node, "repeat"):
            return infix(self._list(node.operands[0]), "*", self._value(node.operands[1]), Level.PRODUCT)
        if is_primitive(node, "concat") and not node.operands:
            return Text("[]")
        is_a_new_list = is_primitive(node, "sorted") or (isinstance(node.type, ListOf) and isinstance(node, tree.Call))
        return self._value(node) if is_a_new_list else Text(f"list({self._value(node)})")


def _literal(value: object) -> str:
    text = ascii(value)
    return f'"{text[1:-1]}"' if text.startswith("'") and '"' not in text else text
