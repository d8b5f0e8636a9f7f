"""The statements of one function."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.braces.arrays import filling_of
from perfectplay.compiler.backends.readable.braces.body import BraceBody, updated
from perfectplay.compiler.backends.readable.dialects import support
from perfectplay.compiler.backends.readable.dialects.containers import lender_of
from perfectplay.compiler.backends.readable.dialects.unit import DialectUnit, Table
from perfectplay.compiler.backends.readable.dialects.values import Values
from perfectplay.compiler.backends.readable.scopes import Scopes
from perfectplay.compiler.backends.readable.text import Text
from perfectplay.compiler.builders import item_of, known_int, literal, local, operation, truth
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import bodies_of, root_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import INT, NONE, STR, IteratorOf, TupleOf


class Body(BraceBody):
    _unit: DialectUnit
    _values: Values

    def __init__(self, unit: DialectUnit, function: Function) -> None:
        scopes = Scopes(function, unit.names, unpacks=False, shadows=False)
        super().__init__(unit, function, scopes, Values(unit, scopes))
        self._dialect, self._numbers, self._containers = unit.dialect, self._values.numbers, self._values.containers
        self._yielded = scopes.spare_variable("yielded", function.result.type)

    def head(self) -> str:
        function, unit = self._function, self._unit
        parameters = [self._dialect.parameter(unit.type_of(one), self._scopes.name(one)) for one in function.parameters]
        return self._dialect.function_head(unit.types.name(function.result.type), unit.name(function), parameters)

    def lines(self) -> list[str]:
        function, body = self._function, self._function.body
        if body and isinstance(body[-1], tree.Return) and body[-1].value is None:
            body = body[:-1]
        if function.is_generator:
            first = self._declared(self._yielded, self._containers.listed(function.result.type, []))
            return [first, *self._statements([*body, tree.Return(None)])]
        return self._statements(body if function.result.type == NONE else [*body, tree.Do(primitive("fail", NONE))])

    def constant(self, constant: tree.Constant, value: Expression) -> str:
        return f"{self._unit.name(constant)} = {self._values.of(value)};"

    def _statements(self, body: list[Statement]) -> list[str]:
        lines: list[str] = []
        for node in body:
            first_set = self._first_set(node)
            for variable in self._scopes.declared_at.get(node, []):
                if variable is not first_set:
                    lines.append(self._declared(variable, self._blank(variable)))
            lines += self._assignment(node, bool(first_set)) if isinstance(node, tree.Assign) else self._statement(node)
            if not _may_end([node]):  # Java refuses code that cannot be reached.
                break
        return lines

    def _declared(self, variable: Variable, value: Text | str) -> str:
        return f"{self._dialect.declaration(self._unit.type_of(variable), self._scopes.name(variable))} = {value};"

    def _blank(self, variable: Variable) -> Text:
        if variable in self._unit.letters:
            return self._values.raw(literal(" "))
        if variable in self._unit.tables:
            return self._dialect.form("null", type=self._unit.type_of(variable))
        return self._values.blank(variable.type)

    def _assignment(self, node: tree.Assign, declares: bool) -> list[str]:
        variable, name = node.variable, self._scopes.name(node.variable)
        if table := self._unit.tables.get(variable):
            target = self._dialect.declaration(self._unit.type_of(variable), name) if declares else name
            is_freed = variable.is_global and "release" in self._dialect
            first = [f"{self._dialect.form('release', name, depth=table.depth)};"] if is_freed else []
            return [*first, *self._new_array(table, table.depth, target, name, node.value)]
        text = self._values.for_variable(variable, node.value)
        return [self._declared(variable, text) if declares else self._update(name, node.value, text)]

    def _new_array(self, table: Table, depth: int, target: str, name: str, value: Expression) -> list[str]:
        filling = filling_of(value)
        assert filling
        count, item = filling
        if self._unit.ranges.of(count).low < 0:
            count = operation("maximum", count, 0)
        form, cell = "new_cells" if depth == 1 else "new_rows", self._unit.cell(table)
        row, ranks = self._unit.array_type(table, depth - 1), "[]" * (depth - 1)
        array = self._dialect.form(form, self._numbers.index(count), cell=cell, row=row, ranks=ranks)
        is_an_object = table.cell == "int_type" and "widen" in self._dialect
        if known_int(item) == 0 and not is_an_object:
            return [f"{target} = {array};"]
        at = self._scopes.name(self._scopes.spare_variable("at" if depth == 1 else "row", INT))
        first = self._dialect.declaration(self._dialect.form("small_type").text, at)
        head, place = f"for ({first} = 0; {at} < {self._dialect.form('array_length', name)}; {at}++)", f"{name}[{at}]"
        if depth == 1:
            inner = [f"{place} = {self._for_cell(table, item)};"]
        else:
            inner = self._new_array(table, depth - 1, place, place, item)
        return [f"{target} = {array};", *self._compound(head, inner, [])]

    def _for_cell(self, table: Table, value: Expression) -> Text:
        if not table.has_small_cells:
            return self._values.of(value)
        text = self._numbers.index(value)
        return (
            self._dialect.optional("as_a_byte", text)
            if table.cell == "byte_type" and known_int(value) is None
            else text
        )

    def _update(self, target: str, value: Expression, text: Text) -> str:
        if (sign := self._numbers.operator_of(value)) and isinstance(value, tree.Primitive):
            first, second = map(self._values.of, value.operands)
            if first.text == target:
                return f"{updated(target, sign, second.text)};"
        return f"{target} = {text};"

    def _simple(self, node: Statement) -> list[str]:
        match node:
            case tree.Do():
                return self._effect(node.value)
            case tree.Write():
                return [f"{self._dialect.form('write', self._values.loosely(node.value))};"]
            case tree.Yield():
                return self._effect(primitive("append", NONE, local(self._yielded), node.value))
            case tree.Return(value=None):
                return [f"return {self._scopes.name(self._yielded)};" if self._function.is_generator else "return;"]
        assert isinstance(node, tree.Return) and node.value
        variable = root_of(node.value) if isinstance(lender_of(node.value), tree.Local) else None
        ends_here = variable and variable in self._unit.effects.unaliased and not variable.is_global
        return [f"return {self._values.contents(node.value) if ends_here else self._values.of(node.value)};"]

    def _effect(self, node: Expression) -> list[str]:
        if not isinstance(node, tree.Primitive):
            return [f"{self._values.of(node)};"] if isinstance(node, tree.Call) else self._unused(node)
        of, exact, form = self._values.of, self._numbers.exact, self._dialect.form
        match node.name, node.operands:
            case "set_item", [whole, _, value] if table := self._unit.table_of(whole):
                place, text = self._containers.cell(node).text, self._for_cell(table, value)
                is_plain = text == of(value) or (
                    is_primitive(value, "add", "subtract") and known_int(value.operands[1])
                )
                return [self._update(place, value, text) if is_plain else f"{place} = {text};"]
            case "set_item", [whole, _, value]:
                text = form("set_item", of(whole), self._containers.position(node), exact(value))
            case "store", [cell, value]:
                text = form("set_item", of(cell), "0", exact(value))
            case "append", [whole, value]:
                text = self._containers.form("append", whole.type, of(whole), exact(value))
            case "put", [whole, key, value]:
                text = form("put", of(whole), exact(key), exact(value))
            case (("add_member" | "discard" | "erase"), [whole, key, *_]):
                text = form(node.name, of(whole), exact(key))
            case "set_members", [whole, members]:
                text = form("set_members", of(whole), of(members))
            case "replace_slice", [whole, *ends, others]:
                ends = [primitive("length", INT, whole) if (known_int(end) or 0) >= 2**62 else end for end in ends]
                text = self._values.support(support.replace_part, whole, *ends, others)
            case "pop", _:
                text = self._dialect.optional("ignored", of(node))
            case "fail", _:
                text = form("fail")
            case _:
                return self._unused(node)
        return [f"{text};"]

    def _unused(self, node: Expression) -> list[str]:
        """Writes a value that is wanted only for its effects, which not every language takes as a statement."""
        if not any(
            isinstance(part, tree.Call) or is_primitive(part, "pop")
            for part in tree.walk(node)
            if isinstance(part, Expression)
        ):
            return []
        return [f"{{ {self._declared(self._scopes.spare_variable('unused', node.type), self._values.of(node))} }}"]

    def _for_each(self, node: tree.For) -> list[str]:
        source, variable, values = node.source, node.variable, self._values
        if isinstance(source.type, IteratorOf) and root_of(source):
            first = self._taken(variable, primitive("pop", variable.type, source, literal(0)))
            return [f"while ({values.of(truth(source))}) {{", *indented([first, *self._statements(node.body)]), "}"]
        effects = self._unit.effects
        is_changed = bool(effects.writes(*node.body) & effects.reads(source))
        is_copied = (is_changed and not self._may_grow(node)) or self._unit.types.is_hashed(lender_of(source).type)
        items = self._containers.snapshot(source) if is_copied else values.contents(source)
        is_plain = source.type != STR or variable in self._unit.letters
        if "for_each" in self._dialect and is_plain and not (self._may_grow(node) or variable.is_global):
            declared = self._dialect.declaration(self._unit.type_of(variable), self._scopes.name(variable))
            items = self._dialect.optional("letters_of", items) if source.type == STR else items
            return self._loop(self._dialect.form("for_each", declared, items).text, node.body)
        is_at_hand = isinstance(lender_of(source), tree.Local) and not is_copied
        if self._may_grow(node) or is_at_hand:
            return self._by_index(node, source)
        kept = self._scopes.spare_variable("items", STR if source.type == STR else TupleOf(source.type.inner[0]))
        return [self._declared(kept, items), *self._by_index(node, local(kept))]

    def _by_index(self, node: tree.For, whole: Expression) -> list[str]:
        at = self._scopes.spare_variable("at", INT)
        test = self._values.of(operation("less", at, primitive("length", INT, whole)))
        head = f"for ({self._counters([(at, literal(0))])}; {test}; {self._step(at, literal(1))})"
        first = self._taken(node.variable, item_of(whole, at))
        return [f"{head} {{", *indented([first, *self._statements(node.body)]), "}"]

    def _taken(self, variable: Variable, value: Expression) -> str:
        text = self._values.for_variable(variable, value)
        return f"{self._scopes.name(variable)} = {text};" if variable.is_global else self._declared(variable, text)

    def _counters(self, firsts: Sequence[tuple[Variable, Expression]]) -> str:
        counter = firsts[0][0]
        written = self._values.of
        if counter in self._unit.small_counters:
            written = self._numbers.index
            self._unit.small_counters.update(variable for variable, _ in firsts)
        listed = ", ".join(f"{self._scopes.name(variable)} = {written(value)}" for variable, value in firsts)
        return self._dialect.declaration(self._unit.type_of(counter), listed)

    def _step(self, counter: Variable, step: Expression) -> str:
        name = self._scopes.name(counter)
        if "add" in self._dialect:
            return f"{name} = {self._dialect.form('add', name, self._values.of(step))}"
        if counter in self._unit.small_counters and known_int(step) is None:
            return updated(name, "+", self._numbers.index(step).text)
        return updated(name, "+", "1") if known_int(step) == 1 else super()._step(counter, step)


def _may_end(body: Sequence[Statement]) -> bool:
    """Whether the end of some statements can be reached, by Java's rules."""
    for node in body:
        match node:
            case tree.Return() | tree.Break() | tree.Continue() | tree.Do(value=tree.Primitive(name="fail")):
                return False
            case tree.If() if not (_may_end(node.yes) or _may_end(node.no)):
                return False
            case tree.While(condition=tree.Literal(value=True)) if not _breaks(node.body):
                return False
    return True


def _breaks(body: Sequence[Statement]) -> bool:
    return any(
        isinstance(node, tree.Break) or (isinstance(node, tree.If) and any(map(_breaks, bodies_of(node))))
        for node in body
    )
