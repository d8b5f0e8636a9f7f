"""Reading standard input word by word, as plain statements in the place of each Read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.backends.readable.text import is_own_length
from perfectplay.compiler.builders import (
    all_of,
    counting,
    item_of,
    literal,
    local,
    negation,
    operation,
    record,
    temporary,
    tuple_of,
)
from perfectplay.compiler.editing import each_statement, held, with_expressions
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, NONE, STR, Record, TupleOf, Type


def with_plain_reading(main: Function) -> Function:
    """Returns a function that shares its other expressions with `main`, so that their ranges stay known."""

    def change(node: Statement) -> list[Statement] | None:
        if isinstance(node, tree.Read):
            return _read(node)
        return [with_expressions(node, _has_input)] if isinstance(node, tree.While) else None

    return replace(main, name="run", body=each_statement(main.body, change))


def _has_input(test: Expression) -> Expression:
    if not is_primitive(test, "has_input"):
        return test
    closing = [word.value for word in test.operands if isinstance(word, tree.Literal)]

    def are_not_next(words: Sequence[str]) -> Expression:
        ahead = primitive("next_words_ahead", STR, literal(len(words)))
        return negation(operation("equal", ahead, literal(" ".join(words))))

    return all_of([are_not_next(words) for words in ([""], closing) if words])


def _read(node: tree.Read) -> list[Statement]:
    variables = [one.variable for one in node.inputs]
    if len(variables) == 1 or not node.lengths:
        return [statement for variable in variables for statement in _into(variable, node.lengths)]
    columns = [temporary("letters", TupleOf(STR)) if one.type == STR else one for one in variables]
    joined = [
        tree.Assign(variable, primitive("join", STR, literal(""), local(column)))
        for variable, column in zip(variables, columns, strict=True)
        if column is not variable
    ]
    return [*_lists(columns, node.lengths[0], lambda kind, before: _word(kind)), *joined]


def _into(variable: Variable, lengths: Sequence[Expression]) -> list[Statement]:
    before: list[Statement] = []
    if not isinstance(variable.type, TupleOf):
        value = _value(variable.type, lengths, before)
        return [*before, tree.Assign(variable, value)]
    count = _count(lengths[0], before)
    return [*before, *_lists([variable], count, lambda kind, inside: _value(kind, lengths[1:], inside))]


def _lists(
    variables: Sequence[Variable], count: Expression, item: Callable[[Type, list[Statement]], Expression]
) -> list[Statement]:
    body: list[Statement] = []
    for variable in variables:
        value = item(variable.type.inner[0], body)
        body.append(tree.Do(primitive("append", NONE, local(variable), value)))
    emptied = [tree.Assign(one, tuple_of([], one.type.inner[0])) for one in variables]
    return [*emptied, counting(temporary("at", INT), 0, count, body)]


def _value(kind: Type, lengths: Sequence[Expression], before: list[Statement]) -> Expression:
    if isinstance(kind, Record):  # C may evaluate the fields in any order.
        return record([held(_word(field), before, "part") for field in kind.fields])
    if isinstance(kind, TupleOf):
        row = temporary("row", kind)
        before += _into(row, lengths)
        return local(row)
    return primitive("next_letters", STR, _count(lengths[0], before)) if lengths else _word(kind)


def _count(length: Expression, before: list[Statement]) -> Expression:
    return held(_word(INT), before, "length") if is_own_length(length) else length


def _word(kind: Type) -> Expression:
    if kind == BOOL:
        return primitive("contains", BOOL, literal("1tT"), item_of(_word(STR), 0))
    return primitive("next_number" if kind == INT else "next_word", kind)
