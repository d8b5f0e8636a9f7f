"""The statements of one function, as readable C++."""

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.readable.cpp_values import ARITHMETIC, CppUnit, Values, escaped
from perfectplay.compiler.backends.readable.text import LINE_LENGTH, Level, listed_items
from perfectplay.compiler.builders import known_int
from perfectplay.compiler.passes.inline_temporaries import assignments_in, changed_in, root_of, uses_of
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import INT, STR, IteratorOf, Mutable, Untranslatable, holds

_SMALL_TYPES = ("Int", "bool", "char")


class CppBody:
    """Writes the body of one function. A generator becomes a function that returns all its items."""

    def __init__(self, unit: CppUnit, function: Function) -> None:
        self._unit, self._function = unit, function
        self._values = Values(unit, function, self._statements)
        self._uses = uses_of(function.body)
        self._assignments = assignments_in(function.body)
        self._changed = changed_in(function.body)
        self._declared: set[Variable] = set(function.parameters)
        self._early: list[Variable] = []
        """The variables that are declared at the top, because no one assignment can declare them."""
        for parameter in function.parameters:
            self._values.name(parameter)
        self._yielded = self._values.spare_name("yielded")
        self._require_no_sharing()

    def head(self, result: str | None = None) -> str:
        result = result or self._unit.type_name(self._function.result.type)
        parameters = ", ".join(map(self._parameter, self._function.parameters))
        return f"{result} {self._unit.name(self._function)}({parameters})"

    def lines(self) -> list[str]:
        lines = self._statements(self._function.body)
        early = [f"{self._unit.type_of(variable)} {self._values.name(variable)}{{}};" for variable in self._early]
        if self._function.is_generator:
            early.insert(0, f"{self._unit.type_name(self._function.result.type)} {self._yielded};")
        return early + lines

    def _parameter(self, variable: Variable) -> str:
        kind = self._unit.type_of(variable)
        if kind not in _SMALL_TYPES and not self._assignments[variable]:
            kind = f"const {kind}&"
        return f"{'' if self._uses[variable] else '[[maybe_unused]] '}{kind} {self._values.name(variable)}"

    def _require_no_sharing(self) -> None:
        kept: list[Expression] = []
        for node in walk(*self._function.body):
            if isinstance(node, tree.Assign | tree.Yield):
                kept.append(node.value)
            if isinstance(node, tree.Assign) and node.variable in self._changed and _may_be_shared(node.value):
                raise Untranslatable(f"{node.variable.name} is changed, and may be another list too")
            if isinstance(node, tree.For) and node.variable in self._changed:
                raise Untranslatable(f"{node.variable.name} is changed, and is an item of another list")
            if isinstance(node, tree.Primitive) and node.name in ("append", "gather", "set_item", "record"):
                kept += node.operands if node.name == "record" else node.operands[-1:]
            if isinstance(node, tree.Primitive) and node.name == "repeat" and holds(node.type, Mutable):
                raise Untranslatable("one list stands in many places")
        if any(isinstance(variable.type, IteratorOf) and count > 1 for variable, count in self._uses.items()):
            raise Untranslatable("an iterator is used twice")
        shared = {root for value in kept if holds(value.type, Mutable) for root in _roots(value)}
        if self._changed & {None, *shared, *self._function.parameters}:
            raise Untranslatable("a list is changed that has another name too")

    def _statements(self, body: list[Statement]) -> list[str]:
        return [line for at, node in enumerate(body) for line in self._statement(node, body[at:])]

    def _statement(self, node: Statement, rest: list[Statement]) -> list[str]:
        values = self._values
        match node:
            case tree.Assign():
                return [self._assign(node, rest)]
            case tree.Do():
                return [self._effect(node.value)]
            case tree.If():
                return self._if(node)
            case tree.While():
                return self._compound(f"while ({values.of(node.condition)})", node.body)
            case tree.For():
                return self._for(node)
            case tree.Yield():
                return [f"{self._yielded}.push_back({values.of(node.value)});"]
            case tree.Return(value=None):
                return [f"return {self._yielded};"]
            case tree.Return(Expression() as value) | tree.Result(value):
                return [f"return {self._returned(value)};"]
        assert isinstance(node, tree.Break | tree.Continue)
        return ["break;" if isinstance(node, tree.Break) else "continue;"]

    def _returned(self, value: Expression) -> str:
        """Writes a returned value. A string literal needs no conversion there."""
        match value:
            case tree.Literal(value=str(text)):
                return f'"{escaped(text)}"'
            case tree.Choice(condition=test, yes=tree.Literal(value=str()) as yes, no=tree.Literal() as no):
                return f"{self._values.of(test).within(Level.OR)} ? {self._returned(yes)} : {self._returned(no)}"
        return self._values.of(value).text

    def _assign(self, node: tree.Assign, rest: list[Statement]) -> str:
        variable, name = node.variable, self._values.name(node.variable)
        if variable not in self._declared:
            self._declared.add(variable)
            is_confined = uses_of(rest[1:])[variable] == self._uses[variable]
            if is_confined and assignments_in(rest)[variable] == self._assignments[variable]:
                kind, value = self._unit.type_of(variable), self._values.for_variable(variable, node.value).text
                if kind not in _SMALL_TYPES and value in (f"{kind}()", f"{kind}{{}}"):
                    return f"{kind} {name};"
                if kind not in _SMALL_TYPES and _is_constructed(node.value):
                    return f"{kind} {name}{value.removeprefix(kind)};"
                return f"{kind} {name} = {value};"
            self._early.append(variable)
        if is_primitive(node.value, "concat") and variable.type == STR and len(node.value.operands) == 2:
            first, more = node.value.operands
            if isinstance(first, tree.Local) and first.variable is variable:
                return f"{name} += {self._values.raw(more)};"
        if self._unit.type_of(variable) == "char":
            return f"{name} = {self._values.raw(node.value)};"
        return self._update(name, node.value)

    def _update(self, target: str, value: Expression) -> str:
        if isinstance(value, tree.Primitive) and self._values.is_infix(value):
            first, second = (self._values.of(operand).text for operand in value.operands)
            sign = ARITHMETIC[value.name][0]
            if first in (target, f"Int({target})"):
                return f"{target}{sign}{sign};" if second == "1" and sign in "+-" else f"{target} {sign}= {second};"
        return f"{target} = {self._values.of(value)};"

    def _effect(self, node: Expression) -> str:
        match node:
            case tree.Primitive(name="set_item", operands=[whole, index, value]):
                return self._update(self._values.place(whole, index).text, value)
            case tree.Primitive(name="append" | "gather", operands=[whole, value]):
                return f"{self._values.of(whole)}.push_back({self._values.of(value)});"
            case tree.Primitive(name="pop", operands=[whole, index]) if known_int(index) == -1:
                return f"{self._values.of(whole)}.pop_back();"
            case tree.Primitive(name="fail"):
                return "std::abort();"
        return f"{self._values.of(node)};"

    def _compound(self, head: str, body: list[Statement], needs_braces: bool = False) -> list[str]:
        lines = self._statements(body)
        is_simple = len(body) == 1 and not isinstance(body[0], tree.If | tree.For | tree.While) and "\n" not in lines[0]
        if is_simple and not needs_braces and len(head + lines[0]) < LINE_LENGTH - 12:
            return [f"{head} {lines[0]}"]
        return [f"{head} {{", *indented(lines), "}"]

    def _if(self, node: tree.If) -> list[str]:
        lines = self._compound(f"if ({self._values.of(node.condition)})", node.yes, needs_braces=bool(node.no))
        if not node.no:
            return lines
        if len(node.no) == 1 and isinstance(node.no[0], tree.If):
            first, *others = self._if(node.no[0])
        else:
            first, *others = ["{", *indented(self._statements(node.no)), "}"]
        return [*lines[:-1], f"}} else {first}", *others]

    def _for(self, node: tree.For) -> list[str]:
        variable, source = node.variable, node.source
        loops = [
            loop for loop in walk(*self._function.body) if isinstance(loop, tree.For) and loop.variable is variable
        ]
        is_own = sum(uses_of(loop.body)[variable] for loop in loops) == self._uses[variable]
        if not is_own or len(loops) != self._assignments[variable] or variable in self._function.parameters:
            raise Untranslatable(f"{variable.name} is used outside its loop")
        name, kind = self._values.name(variable), self._unit.type_of(variable)
        if is_primitive(source, "range"):
            return self._compound(f"for ({self._counting(name, node, *source.operands)})", node.body)
        read = uses_of([source]) if isinstance(source.type, IteratorOf) else _roots(source)
        if changed_in(node.body).intersection(read) - {None}:
            raise Untranslatable("a list is changed while a loop goes over it")
        if kind not in _SMALL_TYPES:
            kind = f"const {kind}&"
        items = listed_items(source)
        if items and all(
            item.type == INT and isinstance(item, tree.Literal) and abs(item.value) < 2**31 for item in items
        ):
            over = f"{{{', '.join(self._values.of(item).text for item in items)}}}"
        else:
            over = self._values.of(source).text
        unused = "" if self._uses[variable] else "[[maybe_unused]] "
        return self._compound(f"for ({unused}{kind} {name} : {over})", node.body)

    def _counting(self, name: str, loop: tree.For, start: Expression, stop: Expression, step: Expression) -> str:
        stride = known_int(step)
        if stride is None and self._unit.ranges.of(step).low < 0:
            raise Untranslatable("a range may go either way")
        first, last = f"Int {name} = {self._values.of(start)}", self._values.of(stop).within(Level.SUM)
        reads_items = any(isinstance(part, tree.Primitive) and part.name != "length" for part in walk(stop, step))
        how = ("append", "gather", "pop", *["set_item"] * reads_items)
        unsteady = changed_in(loop.body, *how) | set(assignments_in(loop.body))
        if unsteady & set(uses_of([step])):
            raise Untranslatable("the step of a range changes")
        if unsteady & set(uses_of([stop])) or any(isinstance(part, tree.Call) for part in walk(stop)):
            kept = self._values.spare_name("stop")
            first, last = f"{first}, {kept} = {last}", kept
        test = f"{name} >= 0" if stride == -1 and last == "-1" else f"{name} {'>' if (stride or 0) < 0 else '<'} {last}"
        change = {1: f"{name}++", -1: f"{name}--"}.get(stride or 0, f"{name} += {self._values.of(step)}")
        return f"{first}; {test}; {change}"


def _roots(node: Expression) -> set[Variable | None]:
    """Returns the variables whose lists an expression may be, or hold."""
    match node:
        case tree.Choice() | tree.Convert() | tree.Field():
            return {root for part in node.children() if isinstance(part, Expression) for root in _roots(part)}
        case tree.Call() | tree.Block():
            return {variable for variable in uses_of([node]) if holds(variable.type, Mutable) and _escapes(node)}
    return {root_of(node)}


def _escapes(node: tree.Call | tree.Block) -> bool:
    """Whether the result of a call or a block may be a list that it did not make."""
    body = node.function.body if isinstance(node, tree.Call) else node.body
    given = (
        node.function.parameters if isinstance(node, tree.Call) else uses_of(body).keys() - assignments_in(body).keys()
    )
    results = [
        part.value for part in walk(*body) if isinstance(part, tree.Assign | tree.Return | tree.Result) and part.value
    ]
    return any(not _roots(result).isdisjoint(given) for result in results if holds(result.type, Mutable))


def _may_be_shared(node: Expression) -> bool:
    if isinstance(node, tree.Call):
        return any(holds(operand.type, Mutable) and root_of(operand) for operand in node.operands)
    return not is_primitive(node, "list_of")


def _is_constructed(node: Expression) -> bool:
    """Whether an expression's C++ is the name of its type and then arguments."""
    if is_primitive(node, "list_of"):
        return _is_constructed(node.operands[0])
    return is_primitive(node, "repeat") or listed_items(node) is not None
