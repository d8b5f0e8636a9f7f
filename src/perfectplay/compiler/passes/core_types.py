"""Copying a program into fewer types, which is all that later passes and the readable back ends know.

It applies to every program. Ranges, moves and closures become records, None becomes an optional number, and a
conversion of a whole tuple becomes a loop. Equal mutable types come to share one slot, so they compare equal.

    places = range(n)               places = (0, n, 1)
    if x in places: ...             if places[0] <= x < places[1]: ...
"""

from dataclasses import replace
from typing import cast

from perfectplay.compiler import tree
from perfectplay.compiler.builders import (
    all_of,
    as_sequence,
    failure,
    field_of,
    item_of,
    known_int,
    listed_items,
    literal,
    local,
    negation,
    operation,
    record,
    temporary,
    tuple_of,
)
from perfectplay.compiler.editing import block, held, with_bodies, with_expressions
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    WHOLE,
    DictOf,
    FrozenSetOf,
    FunctionOf,
    ListOf,
    Maybe,
    MoveOf,
    Mutable,
    Record,
    Slot,
    TupleOf,
    Type,
    Untranslatable,
    ViewOf,
    holds,
    slot_for,
    without_none,
)
from perfectplay.compiler.values import literal_tree
from perfectplay.shapes.unknown import cells

LARGEST_IN_PLACE = 16
"""The most values in a tuple from outside that is written where it is used."""
_RANGE = Record((INT, INT, INT))
_PARTS = {"range_start": 0, "range_stop": 1, "range_step": 2}
_PARTS |= {"move_state": 0, "move_gain": 1, "move_again": 2, "move_name": 3}


def in_core_types(entry: Function) -> Function:
    """Returns a copy of a function, which calls copies of all that it called."""
    return _Lowering().function(entry)


def core_type(kind: Type) -> Type:
    match kind:
        case MoveOf():
            return Record((core_type(kind.state), INT, BOOL, STR))
        case Record() | FunctionOf():
            return Record(tuple(map(core_type, kind.inner)))
        case Maybe() | TupleOf() | FrozenSetOf():
            return type(kind)(core_type(kind.inner[0]))
        case ViewOf():
            return core_type(kind.dict)
        case DictOf():
            return DictOf(_slot(kind.item), _slot(kind.values.type))
        case Mutable():
            return type(kind)(_slot(kind.item))
    simpler: dict[Type, Type] = {NEVER: INT, WHOLE: INT, NONE: Maybe(INT), RANGE: _RANGE}
    return simpler.get(kind, kind)


def list_type(item: Type) -> Type:
    return ListOf(_slot(item))


def _slot(item: Type) -> Slot:
    return slot_for(core_type(item))


class _Lowering:
    def __init__(self) -> None:
        self._functions: dict[Function, Function] = {}
        self._constants: dict[tree.Constant, tree.Constant] = {}
        self._variables: dict[Variable, Variable] = {}
        self._globals: dict[Variable, Variable] = {}
        self._source = Function("")

    def function(self, source: Function) -> Function:
        if source not in self._functions:
            outer = self._source, self._variables
            self._source, self._variables = source, {}
            result = Slot(NONE if source.result.type == NONE else core_type(source.result.type))
            twin = replace(source, parameters=list(map(self._variable, source.parameters)), result=result)
            if source.definition and not source.is_library:
                twin.summary = (source.definition.__doc__ or "").strip().partition("\n")[0]
            twin.definition = None  # Passes will change it.
            self._functions[source] = twin
            twin.body = self._body(source.body)
            self._source, self._variables = outer
        return self._functions[source]

    @property
    def _is_our_own(self) -> bool:
        """Whether the function is part of this package, in which only a literal index is ever negative."""
        module = getattr(self._source.definition, "__module__", "") or ""
        return module.startswith("perfectplay") and not self._source.is_library

    def _variable(self, variable: Variable) -> Variable:
        known = self._globals if variable.is_global else self._variables
        if variable not in known:
            is_temporary = variable.is_temporary or self._source.is_library
            known[variable] = replace(variable, slot=Slot(core_type(variable.type)), is_temporary=is_temporary)
        return known[variable]

    def _body(self, body: list[Statement]) -> list[Statement]:
        return [new for statement in body for new in self._statement(statement)]

    def _statement(self, node: Statement) -> list[Statement]:
        before: list[Statement] = []
        match node:
            case tree.Do(tree.Primitive() | tree.Call() as value) if value.type == NONE:
                return [tree.Do(self._bare(value))]
            case tree.Return(Expression() as value) if self._source.result.type == NONE:
                return [*self._statement(tree.Do(value)), tree.Return(None)]
            case tree.For(source=source) if source.type.inner == (NEVER,):
                return [tree.Do(self._value(source))]
        twin = with_bodies(with_expressions(node, self._value), self._body)
        if isinstance(twin, tree.Assign | tree.For):
            twin.variable = self._variable(twin.variable)
        if isinstance(twin, tree.Read):
            twin.inputs = tuple(one._replace(variable=self._variable(one.variable)) for one in twin.inputs)
        if isinstance(twin, tree.For) and cast(tree.For, node).source.type == RANGE:
            twin.source = primitive("range", RANGE, *_fields(twin.source, before))
        return [*before, twin]

    def _bare(self, node: tree.Primitive | tree.Call) -> Expression:
        """Lowers the operands of a call or a primitive, and leaves its own type."""
        twin = with_expressions(node, self._value)
        if isinstance(twin, tree.Call):
            twin.function = self.function(twin.function)
        elif twin.name == "gather":
            twin.name = "append"
        else:
            is_index = twin.name in ("item", "letter", "set_item", "repeat")
            twin.is_natural |= is_index and self._is_our_own and (known_int(twin.operands[1]) or 0) >= 0
        return twin

    def _value(self, node: Expression) -> Expression:
        kind = core_type(node.type)
        match node:
            case tree.Literal():
                return tree.Literal(kind, int(node.value) if kind == INT else node.value)
            case tree.Local():
                return converted(local(self._variable(node.variable)), node.variable.type, node.type)
            case tree.Constant():
                return self._constant(node)
            case tree.Convert():
                return converted(self._value(node.operand), node.operand.type, node.type)
            case tree.Block():
                return tree.Block(kind, self._body(node.body))
            case tree.Choice() if is_primitive(node.yes, "fail") or is_primitive(node.no, "fail"):
                return self._value(node.yes if is_primitive(node.no, "fail") else node.no)  # Python would raise.
            case tree.Call() | tree.Primitive():
                twin = self._bare(node)
                if node.type == NONE and (isinstance(node, tree.Call) or node.name in ("pop", "fail")):
                    return tree.Block(kind, [tree.Do(twin), tree.Result(tree.Literal(kind, None))])
                twin.type = kind
                return _primitive(twin, node) if isinstance(node, tree.Primitive) else twin
        twin = with_expressions(node, self._value)
        twin.type = kind
        return twin

    def _constant(self, node: tree.Constant) -> Expression:
        kind, value = core_type(node.type), node.read()
        if _has_ranges(node.type) or (isinstance(node.type, Record) and cells(value) <= LARGEST_IN_PLACE):
            if holds(kind, Mutable):
                raise Untranslatable(f"{node.name} holds both a list and a range")
            return literal_tree(value, kind)
        return self._constants.setdefault(node, tree.Constant(kind, node.name, node.read))


def _has_ranges(kind: Type) -> bool:
    return kind == RANGE or any(map(_has_ranges, kind.inner))


def _fields(value: Expression, before: list[Statement]) -> list[Expression]:
    """Returns the fields of a record, each of which may be used more than once."""
    if is_primitive(value, "record"):
        return [held(operand, before) for operand in value.operands]
    value = held(value, before)
    return [field_of(value, at) for at in range(len(value.type.inner))]


def _primitive(twin: Expression, node: tree.Primitive) -> Expression:
    operands = cast(tree.Primitive, twin).operands
    kinds = [operand.type for operand in node.operands]
    if node.name in _PARTS:
        return field_of(operands[0], _PARTS[node.name])
    if node.name in ("range", "move"):
        return record([*operands, literal("")][: len(twin.type.inner)])
    if kinds[:1] == [RANGE] and node.name in ("length", "truth", "item", "contains"):
        before: list[Statement] = []
        return block(
            before, _on_range(node.name, _fields(operands[0], before), [held(x, before) for x in operands[1:]])
        )
    if node.name in ("equal", "contains", "count", "index", "put", "add_member") and any(map(_has_ranges, kinds[1:2])):
        raise Untranslatable("ranges are compared, which only Python can do")
    if node.name == "truth":
        return _truth(operands[0], kinds[0])
    return twin


def _truth(value: Expression, kind: Type) -> Expression:
    before: list[Statement] = []
    if isinstance(kind, Maybe):
        value = held(value, before)
        inside = _truth(tree.Convert(core_type(kind.value), value), kind.value)
        return block(before, operation("and", negation(primitive("is_kind", BOOL, value, literal("None"))), inside))
    if kind == RANGE:
        return block(before, _on_range("truth", _fields(value, before), []))
    if kind == NONE or isinstance(kind, Record | MoveOf):
        return tree.Block(BOOL, [tree.Do(value), tree.Result(literal(bool(kind.inner)))])
    return value if kind == BOOL else primitive("truth", BOOL, value)


def _on_range(name: str, ends: list[Expression], others: list[Expression]) -> Expression:
    start, stop, step = ends
    rises = operation("greater", step, 0)
    last = operation("subtract", stop, tree.Choice(INT, rises, literal(1), literal(-1)))
    count = operation("add", operation("floor_divide", operation("subtract", last, start), step), 1)
    length = operation("maximum", count, 0)
    if name == "length":
        return length
    if name == "truth":
        return tree.Choice(BOOL, rises, operation("less", start, stop), operation("greater", start, stop))
    [number] = others
    if name == "item":
        index = tree.Choice(INT, operation("less", number, 0), operation("add", number, length), number)
        return operation("add", start, operation("multiply", index, step))
    upwards = all_of([operation("less_or_equal", start, number), operation("less", number, stop)])
    downwards = all_of([operation("less", stop, number), operation("less_or_equal", number, start)])
    is_on_a_step = operation("equal", operation("modulo", operation("subtract", number, start), step), 0)
    return all_of([tree.Choice(BOOL, rises, upwards, downwards), is_on_a_step])


def converted(value: Expression, given: Type, wanted: Type) -> Expression:
    """Converts a value in core types. `given` and `wanted` are its types before they were lowered."""
    kind, before = core_type(wanted), list[Statement]()
    may_be_none = isinstance(wanted, Maybe) or wanted in (ANY, NONE)
    if given == NEVER or wanted == NEVER or (given == NONE and not may_be_none):
        return value if given == wanted else block([tree.Do(value)], failure(kind))
    if value.type == kind:
        return value
    if given == NONE:
        return block([] if isinstance(value, tree.Literal) else [tree.Do(value)], tree.Literal(kind, None))
    if (isinstance(given, Maybe) or given == ANY) and may_be_none:
        value = held(value, before)
        present = value if given == ANY else tree.Convert(core_type(without_none(given)), value)
        inside = converted(present, without_none(given), without_none(wanted))
        inside = inside if wanted == ANY else tree.Convert(kind, inside)
        is_none = primitive("is_kind", BOOL, value, literal("None"))
        return block(before, tree.Choice(kind, is_none, tree.Literal(kind, None), inside))
    if isinstance(given, Maybe):
        return converted(tree.Convert(core_type(given.value), value), given.value, wanted)
    if isinstance(wanted, Maybe):
        return tree.Convert(kind, converted(value, given, wanted.value))
    if isinstance(wanted, MoveOf):
        if not isinstance(given, MoveOf):
            return record([converted(value, given, wanted.state), literal(0), literal(False), literal("")])
        state, *others = _fields(value, before)
        return block(before, record([converted(state, given.state, wanted.state), *others]))
    if wanted == ANY and isinstance(given, Record | TupleOf):
        return tree.Convert(ANY, converted(value, given, TupleOf(ANY)))
    if given == ANY and isinstance(wanted, Record | TupleOf):
        return converted(tree.Convert(TupleOf(ANY), value), TupleOf(ANY), wanted)
    if given == BOOL or ANY in (given, wanted):
        return tree.Convert(kind, value)
    return block(before, _item_by_item(value, given, wanted, before))


def _item_by_item(value: Expression, given: Type, wanted: Type, before: list[Statement]) -> Expression:
    match given, wanted:
        case (Record() | FunctionOf(), Record() | FunctionOf()):
            return record(list(map(converted, _fields(value, before), given.inner, wanted.inner)))
        case (Record(fields=old), TupleOf(item=new)):
            fields = listed_items(value) or _fields(value, before)
            return tuple_of(
                [converted(field, kind, new) for field, kind in zip(fields, old, strict=True)], core_type(new)
            )
        case (TupleOf(item=old_item), Record(fields=new_fields)):
            value = held(value, before)
            return record([converted(item_of(value, at), old_item, kind) for at, kind in enumerate(new_fields)])
        case (TupleOf(item=old_item), TupleOf(item=new)) | (FrozenSetOf(item=old_item), FrozenSetOf(item=new)):
            item, gathered = temporary("item", core_type(old_item)), temporary("gathered", list_type(new))
            before.append(tree.Assign(gathered, primitive("list_of", gathered.type, tuple_of([], core_type(new)))))
            if old_item != NEVER:
                added = primitive("append", NONE, local(gathered), converted(local(item), old_item, new))
                before.append(tree.For(item, value, [tree.Do(added)]))
            items = as_sequence(gathered)
            return items if isinstance(wanted, TupleOf) else primitive("frozenset_of", core_type(wanted), items)
    raise Untranslatable(f"{given} cannot be made {wanted}")
