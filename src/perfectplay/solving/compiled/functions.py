"""Translating a reader, and making a whole program of one that ends in the formula."""

from collections.abc import Mapping
from typing import Any

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.backends.native.whole_program import program_source, written
from perfectplay.compiler.builders import field_of, local
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.primitives import READING, primitive
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Function, Variable
from perfectplay.compiler.types import (
    BOOL,
    NONE,
    Record,
    Slot,
    Type,
    Untranslatable,
)
from perfectplay.model.rules import Rules
from perfectplay.solving.compiled import tokens
from perfectplay.solving.compiled.reader_source import READER


def typed_reader(source: str, scope: Mapping[str, Any], fixed: Mapping[str, Type]) -> Function:
    """Translates a reader, with the native primitives in place of their stand-ins."""
    program = translate_function(function_from(source, READER, "the reader", scope), *fixed.values())
    require_no_set_order(program)
    for function in program.functions:
        if function.handles_exceptions:
            raise Untranslatable(f"{function.name} has an except")
        is_ours = function.definition and function.definition.__module__ == tokens.__name__
        if is_ours and function.definition and (name := function.definition.__name__) in READING.split():
            function.body = [tree.Return(primitive(name, function.result.type, *map(local, function.parameters)))]
    for parameter, name in zip(program.functions[0].parameters, fixed, strict=True):
        parameter.name = name
    return program.functions[0]


def formula_source(rules: Rules, reader: Function) -> str:
    """Writes the C++ of a program whose reader gives each case's answer."""
    fixed = Variable("fixed", Slot(Record(tuple(one.type for one in reader.parameters))))
    call = tree.Call(reader.result.type, reader, [field_of(local(fixed), at) for at in range(len(reader.parameters))])
    loop = tree.While(primitive("has_input", BOOL), [written(call, rules.has_free_answers)])
    return program_source(Function("main", [fixed], [loop], Slot(NONE)))
