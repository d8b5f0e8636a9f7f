"""A `main` around a user's function, which reads many cases and prints a line for each.

A case is a run of words. A list is `[` with its length, and then its items; a string has `'` before it.
"""

import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.layout import Layout
from perfectplay.model.limits import Limits
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.testing.sources.signatures import Call, Parameter, call_of, without_comments

RESULT = "#result:"
"""What a driver prints before each result, to tell that from whatever the function prints."""
MISFIT = "the function cannot take"
"""How a driver's message begins where a parameter is of another kind than its value."""
_PRELUDES = {
    "java": "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ",
    "csharp": "using System; using System.Collections.Generic; using System.Linq; using System.Text; ",
}
"""What LeetCode imports unasked. It goes on the first line, so that the lines keep their numbers."""


class Driven(NamedTuple):
    source: str
    driver: str = ""
    """A second source, for a language that compiles it beside the first."""


class FunctionDriver:
    def __init__(self, name: str, source: str, language: str, layout: Layout, limits: Limits) -> None:
        self._name, self._source, self._language, self.layout, self._limits = name, source, language, layout, limits
        self._call = call_of(name, source, language, layout)

    def text_of(self, cases: Sequence[Case]) -> str:
        lines = {id(case): case for case in cases}  # A full file repeats a few cases.
        written = {key: " ".join(_words(self._values(case), is_listed=False)) for key, case in lines.items()}
        return "\n".join([str(len(cases)), *(written[id(case)] for case in cases), ""])

    def call_text(self, case: Case) -> str:
        return f"{self._name}({', '.join(map(json.dumps, self._values(case)))})"

    def driven(self) -> Driven:
        suffix, call = LANGUAGES[self._language].suffixes[0], self._call
        template = Template(files(__package__).joinpath("drivers", f"driver{suffix}.txt").read_text(encoding="ascii"))
        blanks = {
            "name": self._name,
            "count": len(call.values),
            "misfit": MISFIT,
            "result": RESULT,
            "source": self._source,
        }
        match self._language:
            case "java" | "csharp":
                package = re.search(r"^\s*package [\w.]+;", self._source, re.MULTILINE)
                at = package.end() if package else 0
                source = self._source[:at] + _PRELUDES[self._language] + self._source[at:]
                return Driven(source, template.substitute(blanks))
            case "cpp":
                return Driven(template.substitute(blanks, **self._for_cpp()))
            case "c":
                return Driven(template.substitute(blanks, call=_call_in_c(self._name, call)))
        quoted = json.dumps if self._language == "javascript" else ascii
        return Driven(template.substitute(blanks, source=quoted(re.sub(r"(?m)^\s*</?script>", "", self._source))))

    def _values(self, case: Case) -> list[Any]:
        scope = self._limits.scope(case) if self.layout is self._limits.layout else self.layout.measure(case)
        try:
            return [value.of(scope) for value in self._call.values]
        except KeyError as error:
            raise InputError(f"{self._name} takes {error.args[0]}, which is no input of the game") from None

    def _for_cpp(self) -> dict[str, str]:
        code = without_comments(self._source)
        has_a_class = re.search(rf"\b(class|struct)\s+Solution\b(?s:.*)\b{self._name}\b", code)
        parameters = self._call.definition.parameters[: len(self._call.values)]
        return {
            "base": " : Solution" if has_a_class else "",
            "callee": f"std::make_unique<Solution>()->{self._name}" if has_a_class else f"::{self._name}",
            "parameters": ", ".join(one.declaration for one in parameters),
        }


def results_in(output: str) -> str:
    """Returns a line for each call: what it returned, or else what it printed."""
    printed, *later = output.split(RESULT)
    lines = []
    for text in later:
        result, _, printed_next = text.partition("\n")
        lines.append(result.strip() or " ".join(printed.split()) or "nothing")
        printed = printed_next
    return "".join(f"{line}\n" for line in lines)


def _words(value: Any, is_listed: bool = True) -> Iterator[str]:
    if isinstance(value, tuple | list):
        if is_listed:
            yield f"[{len(value)}"
        for item in value:
            yield from [str(item)] if type(item) is int else _words(item)
    elif isinstance(value, str):
        if re.search(r"\s", value):
            raise InputError(f"a function cannot be given {brief(value)}, which holds a space")
        yield f"'{value}"
    else:
        yield json.dumps(value)


def _call_in_c(name: str, call: Call) -> str:
    """Writes the statements that read each parameter as it is declared, call the function and print its result."""
    parameters = call.definition.parameters
    reads = [line for at, one in enumerate(parameters) for line in _read_in_c(one, f"given{at}")]
    called = f"{name}({', '.join(f'given{at}' for at in range(len(parameters)))})"
    mark = f'fputs("{RESULT}", stdout);'
    if re.search(r"\bvoid$", call.definition.result):
        return "\n".join([*reads, f"{called};", mark])
    return "\n".join([*reads, f"__auto_type result_ = {called};", mark, "PERFECTPLAY_SHOW(result_);"])


def _read_in_c(parameter: Parameter, name: str) -> Iterator[str]:
    declaration = parameter.declaration
    if re.search(r"\]\s*\[", declaration):
        raise InputError(f"{declaration} is an array of arrays. Declare it as a pointer to pointers")
    depth = declaration.count("*") + declaration.count("[")
    item = re.sub(rf"\[.*?\]|\*|\b(const|restrict|{re.escape(parameter.name)})\b", " ", declaration).strip()
    yield f"{item} {'*' * depth}{name};"
    for level in range(depth):
        yield f"long long {name}_length{level} = perfectplay_count();"
        yield f"{name}{_places(level)} = calloc({name}_length{level} + 1, sizeof *{name}{_places(level)});"
        yield f"for (long long at{level} = 0; at{level} < {name}_length{level}; at{level}++) {{"
    yield f"PERFECTPLAY_READ({name}{_places(depth)});" + "}" * depth


def _places(depth: int) -> str:
    return "".join(f"[at{level}]" for level in range(depth))
