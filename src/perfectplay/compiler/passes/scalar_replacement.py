"""Giving each field of a record a variable of its own.

It applies to variables that are set to a record that is spelt out, and to the parameters of a solver's functions.

    def wins(state):                    def wins(n, m):
        after = (state[0] - 1, 0)           return not wins(n - 1, 0)
        return not wins(after)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import field_of, local, record
from perfectplay.compiler.editing import each_statement, held, substituted
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, calls_in
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, called_from, rebuilt, walk
from perfectplay.compiler.types import Record, Slot


def split_records(function: Function) -> None:
    nodes = list(walk(*function.body))
    split = [node.variable for node in nodes if isinstance(node, tree.Assign) and _is_spelt_out(node.value)]
    kept = {
        *function.parameters,
        *(one for node in nodes if not isinstance(node, tree.Assign) for one in assigned_by(node)),
    }
    _split(function, [variable for variable in split if variable not in kept and not variable.is_global])


def split_parameters(entry: Function) -> None:
    """Splits each record that a cached function takes, and each that is not the user's own."""
    for function in called_from(entry)[:-1]:
        records = [
            one
            for one in function.parameters
            if isinstance(one.type, Record) and (one.is_temporary or function.is_cached)
        ]
        if not records or function.is_external:
            continue
        are_split = [parameter in records for parameter in function.parameters]
        fields = _split(function, records)
        function.parameters = [new for old in function.parameters for new in fields.get(old, [old])]

        def change(node: Node, function: Function = function, are_split: list[bool] = are_split) -> Node:
            return _with_fields(node, are_split) if isinstance(node, tree.Call) and node.function is function else node

        for caller in called_from(entry):
            if calls_in(caller.body, function):
                caller.body = [rebuilt(statement, change) for statement in caller.body]


def _with_fields(call: tree.Call, are_split: list[bool]) -> Expression:
    before: list[Statement] = []
    operands: list[Expression] = []
    for operand, is_split in zip(call.operands, are_split, strict=True):
        operands += _fields_of(operand, before) if is_split else [operand]
    call.operands = operands
    return tree.Block(call.type, [*before, tree.Result(call)]) if before else call


def _is_spelt_out(value: Expression) -> bool:
    if isinstance(value, tree.Choice):
        return _is_spelt_out(value.yes) and _is_spelt_out(value.no)
    return is_primitive(value, "record")


def _fields_of(value: Expression, before: list[Statement]) -> list[Expression]:
    if is_primitive(value, "record"):
        return value.operands
    if isinstance(value, tree.Choice) and _is_spelt_out(value):
        test = held(value.condition, before)
        pairs = zip(_fields_of(value.yes, before), _fields_of(value.no, before), strict=True)
        return [tree.Choice(yes.type, test, yes, no) for yes, no in pairs]
    whole = held(value, before)
    return [field_of(whole, at) for at in range(len(value.type.inner))]


def _field_name(whole: Variable, at: int) -> str:
    return whole.field_names[at] if whole.field_names else f"{whole.name}{at}"


def _split(function: Function, variables: list[Variable]) -> dict[Variable, list[Variable]]:
    fields = {
        one: [
            Variable(_field_name(one, at), Slot(kind), not one.field_names, within=one.within)
            for at, kind in enumerate(one.type.inner)
        ]
        for one in variables
    }

    def change(node: Statement) -> list[Statement] | None:
        if not isinstance(node, tree.Assign) or node.variable not in fields:
            return None
        before: list[Statement] = []
        values = [held(value, before) for value in _fields_of(node.value, before)]  # One may read another's variable.
        return [*before, *map(tree.Assign, fields[node.variable], values)]

    if fields:
        wholes = {variable: record(list(map(local, parts))) for variable, parts in fields.items()}
        function.body = each_statement([substituted(statement, wholes) for statement in function.body], change)
    return fields
