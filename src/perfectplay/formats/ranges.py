"""Ranges among a case's values, as in n=0..99 or heaps=0..9,0..9. Both ends are included."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from perfectplay.formats.values import read_tokens
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.shapes.numerals import integer

_RANGE = re.compile(r"(?<![\w.])(-?[0-9]+)\.\.(-?[0-9]+)(?![\w.])")
_STAND_IN = 10**90
"""While values are read and checked, range number i goes as the integer _STAND_IN + i."""
_COPIED = 100_000
"""The length up to which a range may be copied into memory."""


class CaseRanges:
    """A case with ranges in it. Iterating gives every whole case, with the last range changing fastest."""

    is_plain = True
    """Whether each case is just the template with its ranges filled in."""

    def __init__(self, rules: Rules, template: Mapping[str, Any]) -> None:
        self.rules = rules
        self.template = {name: template[name] for name in rules.arguments if name in template}
        self.names: list[str] = []
        self.spans: list[range] = []
        for name, value in self.template.items():
            _mapped(value, self._collect, name)

    @classmethod
    def given(cls, rules: Rules, inputs: Sequence[Any], named: Mapping[str, Any]) -> "CaseRanges":
        spans: list[range] = []

        def hidden(value: Any, _: str) -> Any:
            if isinstance(value, range):
                spans.append(value)
                return _STAND_IN + len(spans) - 1
            return value

        case = rules.given(_mapped(tuple(inputs), hidden), {name: _mapped(v, hidden) for name, v in named.items()})
        return cls(rules, _revealed(case, spans))

    def __iter__(self) -> Iterator[Case]:
        return map(self.rules.complete, self.partial())

    def partial(self) -> Iterator[Case]:
        """Yields the template with each combination of the ranges filled in."""
        if all(name in self.template for name in self.names):  # No range is inside a list.
            return (self.template | dict(zip(self.names, point, strict=True)) for point in points(self.spans))
        return (self._filled(iter(point)) for point in points(self.spans))

    def _filled(self, numbers: Iterator[int]) -> Case:
        def fill(value: Any, _: str) -> Any:
            return next(numbers) if isinstance(value, range) else value

        return {name: _mapped(value, fill) for name, value in self.template.items()}

    def _collect(self, value: Any, name: str) -> None:
        if isinstance(value, range):
            if not value:
                raise InputError(f"the range of {name} is empty: write the smaller end first", name)
            self.names.append(name)
            self.spans.append(value)


def points(spans: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Yields the product of ranges. itertools.product would first copy each range, however long it is."""
    if all(span.stop - span.start < _COPIED for span in spans):
        return product(*spans)
    return ((*head, last) for head in points(spans[:-1]) for last in spans[-1])


def read_ranges(rules: Rules, tokens: Sequence[str]) -> Case:
    """Reads a command's arguments into a case that has a `range` wherever LOW..HIGH was typed for a number."""
    spans: list[range] = []

    def hidden(found: re.Match[str]) -> str:
        spans.append(range(integer(found[1]), integer(found[2]) + 1))
        return str(_STAND_IN + len(spans) - 1)

    def may_hold_ranges(token: str) -> bool:
        argument = rules.find(token.partition("=")[0])
        return any(taker.shape.token != "text" for taker in ([argument] if argument else rules.inputs))

    tokens = [_RANGE.sub(hidden, token) if may_hold_ranges(token) else token for token in tokens]
    return _revealed(read_tokens(rules, tokens), spans)


def read_own_value(name: str, text: str) -> int | range:
    """Reads the value of a name that is no input: a whole number, or LOW..HIGH."""
    if found := _RANGE.fullmatch(text):
        return range(integer(found[1]), integer(found[2]) + 1)
    if not re.fullmatch("-?[0-9]+", text):
        raise InputError(f"{name} must be a whole number or a range, as in {name}=1..40, not {brief(text)}")
    return integer(text)


def _revealed(case: Case, spans: Sequence[range]) -> Case:
    def reveal(value: Any, _: str) -> Any:
        return spans[value - _STAND_IN] if isinstance(value, int) and 0 <= value - _STAND_IN < len(spans) else value

    return {name: _mapped(value, reveal) for name, value in case.items()}


def _mapped(value: Any, change: Callable[[Any, str], Any], name: str = "") -> Any:
    if isinstance(value, tuple | list):
        return tuple([_mapped(item, change, f"{name}[{at}]") for at, item in enumerate(value)])
    return change(value, name)
