"""The parameters of a user's function, and which value of a case each is to get."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.layout import Item, Layout, Scope
from perfectplay.model.wording import plural

_NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
_AFTER_A_HEAD = r"\s*(?:\{|=>|->|throws\b|const\b|noexcept\b)"
_SEQUENCE_TYPE = re.compile(r"[\[*<]|\b[sS]tring\b")
_SEQUENCE_USE = r"(?<![\w.]){name}(\[|\.[a-z])|\b(in|of) {name}\b|\b(len|sum|sorted|enumerate|list|set)\({name}\)"
_BRACKETS = {"<": 1, "(": 1, "[": 1, "{": 1, ">": -1, ")": -1, "]": -1, "}": -1}


class Parameter(NamedTuple):
    name: str
    declaration: str = ""
    is_optional: bool = False

    def seems_a_sequence(self, source: str) -> bool:
        """Whether it is declared as a list or a string, or else, where nothing is declared, used as one."""
        if self.declaration not in ("", self.name):
            return bool(_SEQUENCE_TYPE.search(self.declaration))
        return bool(re.search(_SEQUENCE_USE.format(name=re.escape(self.name)), source))


class Definition(NamedTuple):
    parameters: Sequence[Parameter]
    result: str = ""
    """What stands before the name on its line, where the language has types."""


class Value(NamedTuple):
    """One thing that a function may be given."""

    name: str
    of: Callable[[Scope], Any]
    is_a_sequence: bool = False


class Call(NamedTuple):
    definition: Definition
    values: Sequence[Value]
    """What the parameters get, in their order."""


def without_comments(source: str) -> str:
    """Returns a source in a language with braces, less its comments and the insides of its strings."""
    return _NOT_CODE.sub(lambda found: " " if found[0].startswith("/") else '""', source)


def call_of(name: str, source: str, language: str, layout: Layout) -> Call:
    """Finds the function, and the values for it: the layout's arguments, and lengths if it has room for them."""
    definitions = list(_in_python(name, source) if language == "python" else _in_braces(name, source, language))
    if not definitions:
        raise InputError(f"it defines no function or method called {name}")
    choices = list(_ways_to_call(layout))
    for values in choices:
        for definition in definitions:
            required = sum(not one.is_optional for one in definition.parameters)
            if required <= len(values) <= len(definition.parameters):
                return Call(definition, _matched(values, definition.parameters[: len(values)], source))
    has = definitions[0].parameters
    raise InputError(
        f"{name}({', '.join(one.name for one in has)}) has {plural(len(has), 'parameter')}, but must take "
        f"{', '.join(value.name for value in choices[0])}. A list may be followed by its length"
    )


def _ways_to_call(layout: Layout) -> Iterator[list[Value]]:
    arguments = [item for item in layout.items if item.is_argument]
    yield [_named(item) for item in arguments]
    for kinds in ("lists", "lists and strings", "rows"):
        yield [value for item in arguments for value in (_named(item), *_lengths(item, kinds))]
    yield [_named(item) for item in layout.items]


def _named(item: Item) -> Value:
    return Value(item.name, lambda scope: scope[item.name], is_a_sequence=item.shape.depth > 0)


def _lengths(item: Item, kinds: str) -> Iterator[Value]:
    """Yields the lengths that may follow a value. C's functions on LeetCode also take the length of each row."""
    if item.shape.dimensions or (kinds == "lists and strings" and item.shape.depth):
        name = item.lengths[0].text if item.lengths else ""
        yield Value(name, lambda scope: len(scope[item.name]))
    if kinds == "rows" and item.shape.dimensions and item.shape.depth > 1:
        yield Value("", lambda scope: tuple(map(len, scope[item.name])), is_a_sequence=True)


def _matched(values: Sequence[Value], parameters: Sequence[Parameter], source: str) -> list[Value]:
    """Keeps sequences and numbers apart, if as many parameters seem to be sequences as values are."""
    kinds = [parameter.seems_a_sequence(source) for parameter in parameters]
    if sum(kinds) != sum(value.is_a_sequence for value in values):
        return _in_order(values, parameters)
    ordered = {}
    for kind in (False, True):
        alike = [parameter for parameter, one in zip(parameters, kinds, strict=True) if one == kind]
        ordered[kind] = iter(_in_order([value for value in values if value.is_a_sequence == kind], alike))
    return [next(ordered[kind]) for kind in kinds]


def _in_order(values: Sequence[Value], parameters: Sequence[Parameter]) -> list[Value]:
    """Gives each parameter the value of its own name, whatever the case, and the others the rest in order."""
    left, chosen = list(values), dict[int, Value]()
    for spelling in (str, str.lower):
        for at, parameter in enumerate(parameters):
            named = [value for value in left if spelling(value.name) == spelling(parameter.name)]
            if named and at not in chosen:
                chosen[at] = left.pop(left.index(named[0]))
    return [chosen.get(at) or left.pop(0) for at in range(len(parameters))]


def _in_python(name: str, source: str) -> Iterator[Definition]:
    try:
        module = ast.parse(source)
    except SyntaxError as error:
        raise InputError(f"line {error.lineno}: {error.msg}") from None
    classes = [node for node in module.body if isinstance(node, ast.ClassDef) and node.name == "Solution"]
    holders: list[ast.ClassDef | ast.Module] = [*classes, module]
    for holder in holders:
        for node in reversed(holder.body):
            if isinstance(node, ast.FunctionDef) and node.name == name:
                names = [one.arg for one in (*node.args.posonlyargs, *node.args.args)]
                first_optional = len(names) - len(node.args.defaults)
                parameters = [Parameter(one, is_optional=at >= first_optional) for at, one in enumerate(names)]
                is_bound = holder is not module and "staticmethod" not in map(ast.unparse, node.decorator_list)
                yield Definition(parameters[1:] if is_bound else parameters)
                return


def _in_braces(name: str, source: str, language: str) -> Iterator[Definition]:
    code, word = without_comments(source), rf"(?<![\w.]){re.escape(name)}"
    head = rf"{word}\s*(?:=\s*(?:function\s*\w*)?\s*)?\(((?:[^()]|\([^()]*\))*)\){_AFTER_A_HEAD}"
    for found in re.finditer(rf"{head}|{word}\s*=\s*(\w+)\s*=>", code):
        declarations = [one for one in _split(found[1] or found[2] or "") if one not in ("", "void")]
        result = re.split(r"[;{}]|#.*\n", code[: found.start()])[-1]
        yield Definition([_parameter(one, language) for one in declarations], " ".join(result.split()))


def _split(text: str) -> list[str]:
    parts, depth = [""], 0
    for sign in text:
        depth += _BRACKETS.get(sign, 0)
        if sign == "," and not depth:
            parts.append("")
        else:
            parts[-1] += sign
    return [" ".join(part.split()) for part in parts]


def _parameter(text: str, language: str) -> Parameter:
    declaration, has_default, _ = text.partition("=")
    words = re.findall(r"[\w$]+", re.sub(r"\[.*?\]", "", declaration))
    is_optional = bool(has_default) and language in ("cpp", "javascript")
    return Parameter(words[-1] if words else "", declaration.strip(), is_optional)
