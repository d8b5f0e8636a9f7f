"""A whole typed program as C++, on `runtime/programs.hpp`."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by, mutable_types_in, unaliased_variables
from perfectplay.compiler.backends.native.cpp import CppProgram
from perfectplay.compiler.backends.native.cpp_body import allocates
from perfectplay.compiler.backends.native.serialization import Misfit, writer
from perfectplay.compiler.builders import as_sequence, convert, present
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by
from perfectplay.compiler.tree import Constant, Expression, Function, Program, called_from, walk
from perfectplay.compiler.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NONE,
    WHOLE,
    Maybe,
    Mutable,
    Record,
    Type,
    Untranslatable,
    has_part,
    holds,
)
from perfectplay.compiler.value_types import fits_a_word

MOST_CONSTANT_WORDS = 200_000
"""The most numbers in a program's constants. They stand in its source, and more would take long to compile."""


def program_source(main: Function) -> str:
    """Writes a program whose one parameter is read from the caller's words, and which writes answers of one type."""
    functions = called_from(main)
    nodes = [node for function in functions for node in walk(*function.body)]
    constants = list({node: None for node in nodes if isinstance(node, Constant)})
    program = CppProgram(Program(functions, constants, []), releasing=_releasing(functions))
    answers = {node.value.type for node in nodes if isinstance(node, tree.Write)}
    kind = "t" if answers == {BOOL} else "n" if answers <= {INT, WHOLE} else "a"
    assert kind != "a" or answers == {ANY}
    arguments = (f"read<{program.type_name(one.type)}>(arguments)" for one in main.parameters)
    lines = [
        '#include "programs.hpp"',
        "namespace pp {",
        program.text,
        f"static const Int constant_words[] = {{{''.join(f'{word}, ' for word in _words_of(constants))}0}};",
        "static void whole_program(WordReader arguments) {",
        "    WordReader constants{constant_words};",
        "    read_given(constants);",
        f"    {program.name(main)}({', '.join(arguments)});",
        "}",
        f"EXPORTED int kind_of_answers() {{ return '{kind}'; }}",
        "}",
    ]
    return "\n".join([*lines, ""])


def written(answer: tree.Call, has_free_answers: bool) -> tree.Write:
    """Returns the statement that hands an answer to Python: as a number, or else as a value of any kind."""
    conversions = (
        node for one in called_from(answer.function) for node in walk(*one.body) if isinstance(node, tree.Convert)
    )
    mixed = [answer.type, *(node.operand.type for node in conversions if has_part(node.type, ANY))]
    if has_free_answers and answer.type != BOOL and any(has_part(kind, BOOL, WHOLE) for kind in mixed):
        raise Untranslatable("native code cannot tell a truth value in the answer from a number")
    value: Expression = as_sequence(present(answer))
    return tree.Write(value if value.type in INTEGERS else convert(value, ANY))


def _words_of(constants: Sequence[Constant]) -> list[int]:
    words: list[int] = []
    try:
        for constant in constants:
            writer(constant.type)(constant.read(), words)
    except Misfit:
        raise Untranslatable("a constant has changed its type") from None
    if len(words) > MOST_CONSTANT_WORDS or not all(fits_a_word(abs(word)) for word in words):
        raise Untranslatable("the constants are too large")
    return [int(word) for word in words]


def _releasing(functions: Sequence[Function]) -> list[Function]:
    """Returns the functions that allocate, and of whose memory nothing can be seen once they have returned."""
    unaliased = unaliased_variables(functions)
    assigned = (one for function in functions for node in walk(*function.body) for one in assigned_by(node))
    global_types = {kind for one in assigned if one.is_global for kind in mutable_types_in(one.type)}

    def may_outlast(node: tree.Node) -> bool:
        if any(one.is_global and not _is_scalar(one.type) for one in assigned_by(node)):
            return True
        target = changed_by(node)
        if not target or not isinstance(node, Expression) or is_primitive(node, "pop"):
            return False
        if is_primitive(node, "set_item") and _is_scalar(node.operands[-1].type):
            return False
        is_own = isinstance(target, tree.Local) and target.variable in unaliased and not target.variable.is_global
        return not is_own and target.type in global_types

    def is_releasing(function: Function) -> bool:
        if function.is_generator or function.is_cached or not _is_scalar(function.result.type):
            return False
        if any(holds(one.type, Mutable) for one in function.parameters):
            return False
        nodes = [node for callee in called_from(function) for node in walk(*callee.body)]
        return not any(map(may_outlast, nodes)) and any(
            allocates(one) for one in nodes if not isinstance(one, tree.Call) and not _only_looks(one)
        )

    return list(filter(is_releasing, functions))


def _only_looks(node: tree.Node) -> bool:
    return isinstance(node, Expression) and is_primitive(node, "view", "letter", "lookup", "members")


def _is_scalar(kind: Type) -> bool:
    return (
        all(map(_is_scalar, kind.inner))
        if isinstance(kind, Record | Maybe)
        else kind in (BOOL, INT, WHOLE, FLOAT, NONE)
    )
