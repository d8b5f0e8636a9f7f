"""The method of LeetCode's form, which takes arrays and hands them on in the program's own types."""

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.backends.readable.dialects.dialect import WrittenMethod
from perfectplay.compiler.backends.readable.dialects.unit import DialectUnit
from perfectplay.compiler.backends.readable.method import Method, Width, item_of_an_array
from perfectplay.compiler.backends.readable.text import Text
from perfectplay.compiler.types import INT, Record, Type


def written_method(method: Method, unit: DialectUnit, ranges: Ranges) -> WrittenMethod:
    dialect, names = (
        unit.dialect,
        Names(unit.dialect.spelling, [unit.name(method.function), method.name, *unit.dialect.snippets.names]),
    )
    parameters, operands = list[str](), list[str]()
    for parameter in method.parameters:
        name = names.of(parameter, parameter.name)
        parameters.append(dialect.parameter(_array_type(unit, parameter.type, parameter.width), name))
        if parameter.type.inner and "size_parameter" in dialect:
            parameters.append(dialect.form("size_parameter", name).text)
        operands.append(_converted(unit, Text(name), parameter.type, parameter.width, depth=0).text)
    value, result = Text(f"{unit.name(method.function)}({', '.join(operands)})"), method.function.result.type
    if result != INT:
        return WrittenMethod(method.name, parameters, unit.types.name(result), value.text)
    width = method.result_width(ranges)
    value = dialect.optional(f"given_as_{width.value}", value)
    return WrittenMethod(method.name, parameters, _array_type(unit, INT, width), value.text)


def _array_type(unit: DialectUnit, kind: Type, width: Width) -> str:
    if kind.inner:
        return unit.dialect.form("array_type", _array_type(unit, item_of_an_array(kind), width)).text
    if kind == INT:
        return unit.dialect.form("small_type" if width is Width.INT else "long_type").text
    return unit.types.name(kind)


def _converted(unit: DialectUnit, value: Text, kind: Type, width: Width, depth: int) -> Text:
    dialect = unit.dialect
    if isinstance(kind, Record):
        fields = (
            _converted(unit, Text(f"{value}[{at}]"), field, width, depth).text for at, field in enumerate(kind.fields)
        )
        return dialect.form("record", ", ".join(fields), type=unit.types.name(kind))
    if not kind.inner:
        return dialect.optional(f"taken_{kind}", value)
    inner, each = kind.inner[0], f"each{depth + 1}"
    item = _converted(unit, dialect.form("taken_item", value, each), inner, width, depth + 1)
    form = f"taken_{width.value}s" if inner == INT and f"taken_{width.value}s" in dialect else "taken_list"
    return dialect.form(form, value, each, item, type=unit.types.name(kind), item=unit.types.as_an_item(inner))
