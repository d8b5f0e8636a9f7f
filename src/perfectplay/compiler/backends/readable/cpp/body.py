"""The statements of one function, as readable C++."""

from collections.abc import Sequence
from itertools import dropwhile

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.braces.arrays import filling_of
from perfectplay.compiler.backends.readable.braces.body import BraceBody, updated
from perfectplay.compiler.backends.readable.braces.unit import INT32
from perfectplay.compiler.backends.readable.cpp.input import CppInput
from perfectplay.compiler.backends.readable.cpp.unit import SMALL_TYPES, CppUnit
from perfectplay.compiler.backends.readable.cpp.values import Values
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import ARITHMETIC, Level
from perfectplay.compiler.builders import as_sequence, known_int, listed_items
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import are_alike, assignments_in, is_local, root_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, NONE, DequeOf, IteratorOf, ListOf, Mutable, holds

_METHODS = {"append": "push_back", "add_member": "insert", "discard": "erase", "erase": "erase"}
_FAST_STREAMS = ["std::ios::sync_with_stdio(false);", "std::cin.tie(nullptr);"]


class CppBody(BraceBody):
    _unit: CppUnit
    _values: Values

    def __init__(self, unit: CppUnit, function: Function) -> None:
        scopes = Scopes(function, unit.names)
        super().__init__(unit, function, scopes, Values(unit, scopes))
        self._uses, self._assignments = uses_of(function.body), assignments_in(function.body)
        self._yielded = self._scopes.spare_name("yielded")
        self._is_main = any(isinstance(node, tree.Read) for node in tree.walk(*function.body))

    def head(self, result: str | None = None) -> str:
        if self._is_main:
            return "int main()"
        result = result or self._unit.type_name(self._function.result.type)
        parameters = ", ".join(map(self._parameter, self._function.parameters))
        inline = "inline " if self._function.fills_a_cell else ""
        return f"{inline}{result} {self._unit.name(self._function)}({parameters})"

    def lines(self) -> list[str]:
        body = self._function.body
        if self._function.is_generator:
            first = f"{self._unit.type_name(self._function.result.type)} {self._yielded};"
            return [
                first,
                *self._statements(body if body and isinstance(body[-1], tree.Return) else [*body, tree.Return(None)]),
            ]
        if body and isinstance(body[-1], tree.Return) and body[-1].value is None:
            body = body[:-1]
        if not self._is_main:
            return self._statements(body)
        return [*_FAST_STREAMS, *self._statements(list(dropwhile(_empties_a_global, body)))]

    def _parameter(self, variable: Variable) -> str:
        kind = self._unit.type_of(variable)
        if kind not in SMALL_TYPES and not self._assignments[variable]:
            kind = f"{kind}&" if self._unit.is_changed(variable, self._function) else f"const {kind}&"
        return f"{'' if self._uses[variable] else '[[maybe_unused]] '}{kind} {self._scopes.name(variable)}"

    def _statements(self, body: list[Statement]) -> list[str]:
        lines: list[str] = []
        for at, node in enumerate(body):
            declared = self._scopes.declared_at.get(node, [])
            if node in self._scopes.skipped or (at and _is_stored_and_returned(body[at - 1], node)):
                continue
            first_set = self._first_set(node)
            for variable in declared:
                if not isinstance(node, tree.Read) and variable is not first_set:
                    lines.append(f"{self._unit.type_of(variable)} {self._scopes.name(variable)}{{}};")
            if isinstance(node, tree.Assign) and first_set:
                lines.append(self._declaration(node, body[at + 1 :]))
            else:
                lines += self._statement(node)
            if at + 1 < len(body) and _is_stored_and_returned(node, body[at + 1]):
                is_a_truth = self._function.result.type == BOOL  # Compilers warn of a bare assignment as a truth.
                lines[-1] = f"return ({lines[-1][:-1]});" if is_a_truth else f"return {lines[-1]}"
        return lines

    def _simple(self, node: Statement) -> list[str]:
        values = self._values
        match node:
            case tree.Assign():
                return [self._assignment(node.variable, node.value)]
            case tree.Do():
                return [self._effect(node.value)]
            case tree.Read():
                return CppInput(self._unit, self._scopes, values).lines(node)
            case tree.Write():
                return [f"std::cout << {' << '.join(self._written(node.value))} << '\\n';"]
            case tree.Yield():
                shared = "->" if self._unit.is_shared(self._function.result.type) else "."
                return [f"{self._yielded}{shared}push_back({values.loosely(node.value)});"]
            case tree.Return(value=None):
                return [
                    f"return {self._yielded};"
                    if self._function.is_generator
                    else "return 0;"
                    if self._is_main
                    else "return;"
                ]
        assert isinstance(node, tree.Return) and node.value
        return [f"return {values.loosely(node.value)};"]

    def _written(self, value: Expression) -> list[str]:
        if is_primitive(value, "concat"):
            return [text for piece in value.operands for text in self._written(piece)]
        if is_primitive(value, "decimal") and value.operands[0].type == INT:
            text = self._values.of(value.operands[0])
            is_narrow = self._values.numbers.is_narrow(value.operands[0]) and known_int(value.operands[0]) is None
            return [f"Int({text})" if is_narrow else text.within(Level.SUM)]
        return [
            (self._values.raw(value) if self._unit.is_letter(value) else self._values.loosely(value)).within(Level.SUM)
        ]

    def _declaration(self, node: tree.Assign, rest: list[Statement]) -> str:
        variable, value = node.variable, self._values.for_variable(node.variable, node.value).text
        if variable in self._scopes.unpacked:
            return f"auto {self._unpacking(variable)} = {value};"
        kind, name = self._unit.type_of(variable), self._scopes.name(variable)
        if kind in SMALL_TYPES:
            return f"{kind} {name} = {value};"
        if value in (f"{kind}()", f"{kind}{{}}"):
            return f"{kind} {name};"
        source = node.value.operands[0] if is_primitive(node.value, "list_of") else node.value
        if value.startswith(kind) and (filling_of(source) or listed_items(source) is not None):
            return f"{kind} {name}{value.removeprefix(kind)};"
        is_steady = self._unit.effects.writes(*rest).isdisjoint({variable, *self._unit.effects.reads(node.value)})
        if (
            root_of(node.value)
            and is_steady
            and not holds(variable.type, Mutable)
            and not self._unit.is_letter(node.value)
        ):
            return f"const {kind}& {name} = {value};"
        return f"{kind} {name} = {self._values.loosely(node.value)};"

    def _unpacking(self, variable: Variable) -> str:
        return f"[{', '.join(map(self._scopes.name, self._scopes.unpacked[variable]))}]"

    def _assignment(self, variable: Variable, value: Expression) -> str:
        name, kind = self._scopes.name(variable), self._unit.type_of(variable)
        if is_primitive(value, "concat") and kind == "std::string" and is_local(value.operands[0], variable):
            pieces = value.operands[1:]
            if not uses_of(pieces)[variable]:
                written = (
                    self._values.raw(one) if self._unit.is_letter(one) else self._values.loosely(one) for one in pieces
                )
                return ", ".join(f"{name} += {text}" for text in written) + ";"
        if isinstance(variable.type, ListOf) and not self._unit.is_shared(variable.type) and filling_of(value):
            return f"{name}.assign({self._filling(value, self._unit.narrow_items.get(variable))});"
        if is_primitive(value, "new_dict"):  # Clearing a map would keep its buckets, and take as long each time.
            return f"{name} = decltype({name})();"
        return f"{name} = {self._values.raw(value)};" if kind == "char" else self._update(name, value)

    def _filling(self, value: Expression, item_type: str | None) -> str:
        """Writes the length and the item of a table, whose rows may be tables too."""
        filling = filling_of(value)
        assert filling
        _, item = filling
        if item_type and filling_of(item):
            row = f"{self._unit.table_name(item.type, item_type)}({self._filling(item, item_type)})"
            return f"{self._values.count(value)}, {row}"
        return f"{self._values.count(value)}, {self._values.of(item)}"

    def _update(self, target: str, value: Expression) -> str:
        if isinstance(value, tree.Primitive) and value.type == INT and self._values.numbers.is_infix(value):
            first, second = (self._values.of(operand).text for operand in value.operands)
            sign = ARITHMETIC[value.name][0]
            if first in (target, f"Int({target})"):
                return f"{updated(target, sign, second)};"
        return f"{target} = {self._values.loosely(value)};"

    def _effect(self, node: Expression) -> str:
        values = self._values
        if not isinstance(node, tree.Primitive):
            return f"{values.of(node)};"
        match node.name, node.operands:
            case "set_item", [_, _, value]:
                return self._update(values.place(node).text, value)
            case "put", [whole, key, value]:
                return f"{values.contents(whole).within(Level.ATOM)}[{values.loosely(key)}] = {values.loosely(value)};"
            case ("store" | "set_members", [whole, value]):
                return f"{values.contents(whole)} = {values.of(value)};"
            case name, [whole, value, *_] if name in _METHODS:
                return f"{values.member(whole, _METHODS[name])}({values.loosely(value)});"
            case "pop", [whole, index] if known_int(index) == -1:
                return f"{values.member(whole, 'pop_back()')};"
            case "pop", [whole, index] if known_int(index) == 0 and isinstance(whole.type, DequeOf):
                return f"{values.member(whole, 'pop_front()')};"
            case "pop", [whole, index]:
                return f"popped({values.contents(whole)}, {values.of(index)});"
            case "replace_slice", [whole, *others]:
                return f"replace_slice({values.contents(whole)}, {', '.join(values.of(one).text for one in others)});"
            case "fail", _:
                return "std::abort();"
        return f"{values.of(node)};" if node.type == NONE else f"(void){values.of(node).within(Level.ATOM)};"

    def _for_each(self, node: tree.For) -> list[str]:
        source, values, effects = node.source, self._values, self._unit.effects
        whole, is_stored = values.contents(source), root_of(source) is not None
        changed = effects.writes(*node.body) & effects.reads(source)
        if isinstance(source.type, IteratorOf) and is_stored:
            head, item = f"while (!{values.member(source, 'empty()')})", f"popped({whole}, 0)"
        elif self._may_grow(node):
            inside = (one for one in tree.walk(*node.body) if isinstance(one, tree.For))
            at = self._scopes.spare_name("next" if any(isinstance(one.source.type, ListOf) for one in inside) else "at")
            head, item = f"for (Int {at} = 0; {at} < len({whole}); {at}++)", f"{whole.within(Level.ATOM)}[{at}]"
        else:
            is_changed = bool(changed) and holds(node.variable.type, Mutable)
            reference = "{}&" if is_changed else "const {}&"
            items = self._items(source, bool(changed) and not is_changed)
            head = f"for ({self._loop_variable(node.variable, reference)} : {items})"
            return self._loop(head, node.body)
        first = f"{self._loop_variable(node.variable, '{}')} = {item};"
        return [f"{head} {{", *indented([first, *self._statements(node.body)]), "}"]

    def _loop_variable(self, variable: Variable, reference: str) -> str:
        if variable in self._scopes.unpacked:
            return f"{reference.format('auto')} {self._unpacking(variable)}"
        kind, unused = self._unit.type_of(variable), "" if self._uses[variable] else "[[maybe_unused]] "
        return f"{unused}{kind if kind in SMALL_TYPES else reference.format(kind)} {self._scopes.name(variable)}"

    def _items(self, source: Expression, may_change: bool) -> str:
        """Writes what a loop goes over. That is a copy if the loop changes it, or if it would not outlast the loop."""
        numbers = [known_int(item) if item.type == INT else None for item in listed_items(source) or ()]
        if numbers and all(one is not None and abs(one) <= INT32 for one in numbers):
            return f"{{{', '.join(map(str, numbers))}}}"
        inner = source
        while is_primitive(inner, "view", "copy", "members"):
            inner = inner.operands[0]
        is_a_part = is_primitive(inner, "item", "lookup", "minimum", "maximum") or isinstance(
            inner, tree.Field | tree.Convert
        )
        is_fleeting = (is_a_part or self._unit.is_shared(inner.type)) and not root_of(inner) and not listed_items(inner)
        whole = self._values.contents(inner)
        return f"{self._unit.container_name(inner.type)}({whole})" if may_change or is_fleeting else whole.text

    def _counters(self, firsts: Sequence[tuple[Variable, Expression]]) -> str:
        return "Int " + ", ".join(f"{self._scopes.name(one)} = {self._values.of(value)}" for one, value in firsts)


def _is_stored_and_returned(first: Statement, second: Statement) -> bool:
    """Whether a value is put into a table and then read back to be returned, which C++ says in one statement."""
    if not isinstance(first, tree.Do) or not is_primitive(first.value, "put", "set_item"):
        return False
    value = second.value if isinstance(second, tree.Return) else None
    value = value.operands[0] if value and is_primitive(value, "truth") and value.operands[0].type == INT else value
    if not value or not is_primitive(value, "lookup", "item"):
        return False
    whole, key, _ = first.value.operands
    return are_alike(as_sequence(whole), value.operands[0]) and are_alike(key, value.operands[1])


def _empties_a_global(node: Statement) -> bool:
    """Whether a statement would do nothing at the start of `main`."""
    return isinstance(node, tree.Assign) and node.variable.is_global and is_primitive(node.value, "new_dict")
