"""Layouts: how a judge's file arranges its cases, and writing cases that way."""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.kinds import INT, Kind
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief

_ITEM = re.compile(r"\s*(?:/|([^\W\d]\w*)((?:\[[^\[\]]+\])*))")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


class Length:
    """What stands in square brackets: names and numbers joined by +, - and *."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self._tree = ast.parse(self.text, mode="eval").body
        self.names = {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)}
        self(dict.fromkeys(self.names, 0))

    def __call__(self, known: Mapping[str, Any], node: ast.expr | None = None) -> int:
        match node or self._tree:
            case ast.Name(name):
                return int(known[name])
            case ast.Constant(int(number)):
                return number
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self(known, left), self(known, right))
        raise SyntaxError

    def solve(self, size: int, known: dict[str, Any]) -> bool:
        """Set the one unknown name so that the length is `size`; say whether it then is."""
        for name in self.names - known.keys():
            base = self({**dict.fromkeys(self.names, 0), **known, name: 0})
            step = self({**dict.fromkeys(self.names, 0), **known, name: 1}) - base
            known[name] = (size - base) // (step or 1)
        return self(known) == size


@dataclass(frozen=True)
class Item:
    name: str
    lengths: tuple[Length, ...]
    kind: Kind
    is_argument: bool
    breaks: bool
    """Whether a / stands before it."""


@dataclass(frozen=True)
class Layout:
    text: str
    counted: bool
    """Whether the number of cases comes first."""
    items: tuple[Item, ...]

    @property
    def names(self) -> set[str]:
        """The inputs and parameters that it holds."""
        return {item.name for item in self.items if item.is_argument}

    def write(self, cases: Sequence[Case]) -> str:
        return (f"{len(cases)}\n" if self.counted else "") + "".join(map(self._write_case, cases))

    def _write_case(self, case: Case) -> str:
        known = dict(case)
        for item in self.items:
            self._measure(item, known.get(item.name), item.lengths, known)
        lines: list[list[str]] = []
        in_run = False
        for item in self.items:
            value = known.get(item.name, 0)
            single = isinstance(value, int)
            if single and in_run and not item.breaks:
                lines[-1].append(str(int(value)))
            else:
                lines += [[str(int(value))]] if single else self._rows(item, value, item.kind.depth)
            in_run = single
        return "".join(" ".join(line) + "\n" for line in lines)

    def _measure(self, item: Item, value: Any, lengths: tuple[Length, ...], known: dict[str, Any]) -> None:
        if lengths:
            if not lengths[0].solve(len(value), known):
                whole = known[item.name]
                ragged = ". A layout's rows have one length: give a graph as its edges" * (value is not whole)
                raise InputError(f"the layout {self.text!r} cannot hold {item.name}={brief(whole)}{ragged}")
            for row in value if lengths[1:] else ():
                self._measure(item, row, lengths[1:], known)

    def _rows(self, item: Item, value: Any, depth: int) -> list[list[str]]:
        if isinstance(value, str):
            if value.split() != [value] and (value or not item.lengths):
                raise InputError(f"the layout {self.text!r} cannot hold {item.name}={brief(value)}")
            return [[value]]
        if (value and isinstance(value[0], str | tuple)) or depth > 1:
            return [line for row in value for line in self._rows(item, row, depth - 1)]
        return [list(map(str, value))]


def layout_of(rules: Rules, text: str | None = None, given: Mapping[str, Any] | None = None) -> Layout:
    """The layout that `text` spells, else the game's own. A length may use a `given` parameter."""
    text = text or rules.layout or _default(rules)

    def refuse(why: str) -> InputError:
        return InputError(f"layout {text!r}: {why}")

    items: list[Item] = []
    numbers = {name for name, value in (given or {}).items() if isinstance(value, int)}
    at, breaks, counted = 0, False, False
    while text[at:].strip():
        found = _ITEM.match(text, at)
        if not found:
            raise refuse(f"cannot read {text[at:].strip()!r}. A layout looks like 'T n values[n]'")
        first, at = at == 0, found.end()
        if not found[1]:
            breaks = True
            continue
        if first and found[1] == "T" and not found[2] and ("T" not in rules.arguments or "T" in text[at:].split()):
            counted = True
            continue
        try:
            lengths = tuple(map(Length, re.findall(r"\[(.*?)\]", found[2])))
        except SyntaxError:
            raise refuse(f"the length in {found[0].strip()} may use only names, numbers, +, - and *") from None
        for name in (name for length in lengths for name in length.names - numbers):
            raise refuse(f"{name} must be read, as a number, before {found[0].strip()}")
        argument = rules.arguments.get(found[1])
        if any(item.name == found[1] for item in items):
            raise refuse(f"{found[1]} stands in it twice")
        if lengths and not argument:
            raise refuse(f"{found[1]} is no input or parameter of {rules.name} ({', '.join(rules.arguments)})")
        kind = argument.kind if argument else INT
        deepest = kind.depth + {"str": 1, "any": 9}.get(kind.leaf, 0)
        if not kind.depth <= len(lengths) <= deepest:
            raise refuse(f"{found[1]} is {kind}, so write it as {found[1]}{'[length]' * kind.depth}")
        if not lengths and kind.name in ("int", "any"):
            numbers.add(found[1])
        items.append(Item(found[1], lengths, kind, argument is not None, breaks))
        breaks = False
    if not items:
        raise refuse("it names no input")
    return Layout(text, counted, tuple(items))


def _default(rules: Rules) -> str:
    words = ["T"]
    for name, argument in rules.arguments.items():
        kind, lengths = argument.kind, []
        while kind.item:
            if kind.length:
                lengths.append(str(kind.length))
            else:
                lengths.append(f"{name}_{'width' * len(lengths) or 'length'}")
                words.append(lengths[-1])
            kind = kind.item
        words.append(name + "".join(f"[{length}]" for length in lengths))
    return " ".join(words)
