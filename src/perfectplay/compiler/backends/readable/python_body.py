"""The statements of one function, as readable Python."""

from collections.abc import Callable, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.python_values import WORDS, PythonValues
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import PYTHON_OPERATORS, Level, infix, is_own_length
from perfectplay.compiler.builders import END, known_int
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import BOOL, INT, STR, DequeOf, Record, Type, Untranslatable

_METHODS = {"append": "append", "gather": "append", "add_member": "add", "discard": "discard"}
_TOKENS: dict[Type, str] = {INT: f"int(next({WORDS}))", BOOL: f'next({WORDS})[0] in "1tT"', STR: f"next({WORDS})"}


class PythonBody:
    def __init__(
        self, function: Function, names: Names, name: Callable[[Function | tree.Constant], str], keeps_tuples: bool
    ) -> None:
        self._function, self._scopes = function, Scopes(function, names)
        self._values = PythonValues(self._scopes, name, keeps_tuples)
        self.parameters = list(map(self._scopes.name, function.parameters))

    def lines(self) -> list[str]:
        body, nodes = self._function.body, list(walk(*self._function.body))
        assigned = [self._scopes.name(variable) for variable in assignments_in(body) if variable.is_global]
        first = [f"global {', '.join(assigned)}"] if assigned else []
        if any(isinstance(node, tree.Read) for node in nodes):
            first.append(f"{WORDS} = iter(sys.stdin.read().split())")
        if self._function.is_generator and not any(isinstance(node, tree.Yield) for node in nodes):
            first.append("yield from ()")
        if body and isinstance(body[-1], tree.Return) and body[-1].value is None:
            body = body[:-1]
        return first + self._statements(body)

    def _statements(self, body: Sequence[Statement]) -> list[str]:
        return [line for node in body if node not in self._scopes.skipped for line in self._statement(node)] or ["pass"]

    def _target(self, variable: Variable) -> str:
        fields = self._scopes.unpacked.get(variable)
        if fields is None:
            return self._scopes.name(variable)
        return ", ".join(map(self._scopes.name, fields)) + ("," if len(fields) == 1 else "")

    def _statement(self, node: Statement) -> list[str]:
        values = self._values
        match node:
            case tree.Assign():
                return [self._assignment(self._target(node.variable), node.value)]
            case tree.Do():
                return self._effect(node.value)
            case tree.If():
                return self._if(node)
            case tree.While():
                return [f"while {values.of(node.condition)}:", *indented(self._statements(node.body))]
            case tree.For():
                head = f"for {self._target(node.variable)} in {values.items(node.source)}:"
                return [head, *indented(self._statements(node.body))]
            case tree.Read():
                return self._read(node)
            case tree.Write(value):
                if is_primitive(value, "decimal") and value.operands[0].type == INT:
                    value = value.operands[0]
                return [f"print({values.of(value)})"]
            case tree.Return(Expression() as value) | tree.Yield(value):
                return [f"{type(node).__name__.lower()} {values.of(value)}"]
            case tree.Return() | tree.Break() | tree.Continue():
                return [type(node).__name__.lower()]
        raise Untranslatable(f"a {type(node).__name__} cannot be written in Python")

    def _if(self, node: tree.If) -> list[str]:
        lines = [f"if {self._values.of(node.condition)}:", *indented(self._statements(node.yes))]
        match node.no:
            case []:
                return lines
            case [tree.If() as inner]:
                first, *others = self._if(inner)
                return [*lines, f"el{first}", *others]
        return [*lines, "else:", *indented(self._statements(node.no))]

    def _assignment(self, target: str, value: Expression) -> str:
        if is_primitive(value, *PYTHON_OPERATORS) and self._values.of(value.operands[0]).text == target:
            return f"{target} {PYTHON_OPERATORS[value.name][0]}= {self._values.of(value.operands[1])}"
        return f"{target} = {self._values.of(value)}"

    def _effect(self, node: Expression) -> list[str]:
        values = self._values
        if not isinstance(node, tree.Primitive):
            return [values.of(node).text]
        match node.name, node.operands:
            case ("set_item" | "put", [whole, index, value]):
                return [self._assignment(values.place(whole, index).text, value)]
            case "store", [cell, value]:
                return [f"{values.of(cell)}[0] = {values.of(value)}"]
            case name, [whole, value] if name in _METHODS:
                return [f"{values.member(whole, _METHODS[name])}({values.of(value)})"]
            case "erase", [whole, key, _]:
                return [f"{values.member(whole, 'pop')}({values.of(key)}, None)"]
            case "set_members", [whole, members]:
                changes = infix(values.of(members), "^", values.of(whole), Level.BITS)
                return [f"{values.member(whole, 'symmetric_difference_update')}({changes})"]
            case "replace_slice", [whole, *_] if isinstance(whole.type, DequeOf):
                return [f"replace_slice({values.listed(node.operands)})"]
            case "replace_slice", [whole, low, _, items] if known_int(low) == END:
                return [f"{values.member(whole, 'extend')}({values.items(items)})"]
            case "replace_slice", [whole, low, high, items]:
                return [f"{values.of(whole)}[{values.ends([low, high])}] = {values.items(items)}"]
            case "fail", _:
                return ["raise ValueError"]
        return [values.of(node).text]

    def _read(self, node: tree.Read) -> list[str]:
        places = [(self._scopes.name(one.variable), one.variable.type) for one in node.inputs]
        if len(places) == 1 or not node.lengths:
            return [f"{name} = {self._input(kind, node.lengths)}" for name, kind in places]
        rows, row = self._scopes.spare_name("rows"), self._scopes.spare_name("row")
        tokens = ", ".join(_TOKENS[STR if kind == STR else kind.inner[0]] for _, kind in places)
        lines = [f"{rows} = [({tokens}) for _ in range({self._values.of(node.lengths[0])})]"]
        for at, (name, kind) in enumerate(places):
            gather = '"".join' if kind == STR else "tuple"
            lines.append(f"{name} = {gather}({row}[{at}] for {row} in {rows})")
        return lines

    def _input(self, kind: Type, lengths: Sequence[Expression]) -> str:
        if isinstance(kind, Record):
            return f"({', '.join(_TOKENS[field] for field in kind.fields)}{'' if kind.fields[1:] else ','})"
        if not lengths:
            return _TOKENS[kind]
        count = _TOKENS[INT] if is_own_length(lengths[0]) else self._values.of(lengths[0])
        if kind == STR:
            return f"read_letters({WORDS}, {count})"
        if kind.inner == (INT,):
            return f"tuple(map(int, islice({WORDS}, {count})))"
        return f"tuple([{self._input(kind.inner[0], lengths[1:])} for _ in range({count})])"
