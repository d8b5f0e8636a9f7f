"""LeetCode's class in C++, whose method takes vectors and hands them on in the program's own types."""

import re
from collections.abc import Callable

from perfectplay.compiler.backends.lines import in_braces, indented
from perfectplay.compiler.backends.names import Names, cpp_spelling
from perfectplay.compiler.backends.readable.cpp.unit import CppUnit
from perfectplay.compiler.backends.readable.method import Method, Width, item_of_an_array
from perfectplay.compiler.types import INT, Record, Type

NAMESPACE = "perfectplay"
"""LeetCode says `using namespace std` before a solution, so any global of ours could be ambiguous."""
_INTEGERS = {Width.INT: "int", Width.LONG: "long long"}


def with_solution_class(method: Method, unit: CppUnit, file: Callable[[list[str]], str]) -> str:
    """Adds the class to a file of the method's function, which `file` writes with the helpers that it is given."""
    names = Names(cpp_spelling, [NAMESPACE])
    parameters = {names.of(one, one.name): one for one in method.parameters}
    declared = ", ".join(
        f"{_given_type(unit, one.type, one.width)}{'&' if one.type.inner else ''} {name}"
        for name, one in parameters.items()
    )
    operands = ", ".join(_converted(unit, name, one.type, depth=0) for name, one in parameters.items())
    kind = method.function.result.type
    result = _INTEGERS[method.result_width(unit.ranges)] if kind == INT else unit.type_name(kind)
    call = f"return {NAMESPACE}::{unit.name(method.function)}({operands});"
    text = file(["mapped"] if "mapped<" in operands else [])
    headers = {*re.findall(r"^#include .*", text, re.MULTILINE), "#include <string>", "#include <vector>"}
    inside = re.sub(r"^#include .*\n", "", text, flags=re.MULTILINE).strip()
    lines = ["class Solution {", "public:", *indented([in_braces(f"{result} {method.name}({declared})", [call])]), "};"]
    return "\n\n".join(["\n".join(sorted(headers)), f"namespace {NAMESPACE} {{", inside, "}", "\n".join(lines)]) + "\n"


def _given_type(unit: CppUnit, kind: Type, width: Width) -> str:
    if kind.inner:
        return f"std::vector<{_given_type(unit, item_of_an_array(kind), width)}>"
    return _INTEGERS[width] if kind == INT else unit.type_name(kind)


def _converted(unit: CppUnit, value: str, kind: Type, depth: int) -> str:
    name = re.sub(r"\b(Int|List|Rows|Words)\b", rf"{NAMESPACE}::\1", unit.type_name(kind))
    if isinstance(kind, Record):
        return f"{name}{{{', '.join(f'{value}[{at}]' for at in range(len(kind.fields)))}}}"
    if not kind.inner:
        return value
    if not kind.inner[0].inner:
        return f"{name}({value}.begin(), {value}.end())"
    row = f"row{depth or ''}"
    change = f"[](const auto& {row}) {{ return {_converted(unit, row, kind.inner[0], depth + 1)}; }}"
    return f"{NAMESPACE}::mapped<{name}>({value}, {change})"
