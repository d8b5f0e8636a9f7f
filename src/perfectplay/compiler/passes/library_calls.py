"""Calls of the algorithms in `library`, for passes to put into a lowered program."""

from collections.abc import Callable

from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.passes.core_types import in_core_types
from perfectplay.compiler.tree import Call, Expression
from perfectplay.compiler.types import ListOf, Slot


def library_call(definition: Callable[..., object], *operands: Expression) -> Call:
    types = (ListOf(Slot(one.type.item)) if isinstance(one.type, ListOf) else one.type for one in operands)
    function = in_core_types(translate_function(definition, *types).functions[1])
    function.is_total = True
    return Call(function.result.type, function, list(operands))
