"""The shape of a value that nothing declares, such as a state. Each value is taken for what it looks like."""

import json
import re
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain
from perfectplay.model.plain import plain
from perfectplay.model.shape import Shape, ShapeOf
from perfectplay.model.wording import brief
from perfectplay.shapes import shape_of
from perfectplay.shapes.brackets import depth_of, nested, read_one, unquoted
from perfectplay.shapes.integer import Integer
from perfectplay.shapes.list import List, is_listed
from perfectplay.shapes.numerals import INTEGER, integer, refuse_mixed_separators

SHOWN_ITEMS = 40
SHOWN_LETTERS = 200
MOST_FIELDS = 20
"""A tuple with more items than this is taken for a flat list, not for a record of lists."""


class Unknown(Integer):
    """A value of any type. Cases are made for it as for an integer."""

    noun = "a value"
    plain_type = None
    plural_noun = "values"
    examples = (Any,)
    token = "any"
    bracketed = True
    spare_dimensions = 9

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        return cls()

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if is_listed(value) and not isinstance(value, frozenset):
            return tuple(self.conform(item, name) for item in value)
        return value

    def read_token(self, token: str, name: str) -> Any:
        return self.read([token], name)

    def read(self, tokens: Sequence[str], name: str) -> Any:
        if len(tokens) == 1 and not re.search(r"[0-9\"']|^(\[\]|\(\))$", tokens[0]):
            return tokens[0]
        text = " ".join(tokens)
        if depth_of(nested(text, name)) <= 2:  # No list of lists, whose rows may stand between spaces.
            refuse_mixed_separators(text)
        return read_one(text, self, name)

    def read_inside(self, token: str, name: str) -> Any:
        if (inside := unquoted(token)) is not None:
            return inside
        loses_a_zero = token.startswith("0") and token != "0"
        return integer(token) if INTEGER.match(token) and not loses_a_zero else token

    def take_tokens(self, tokens: deque[str], name: str, earlier: int, later: int) -> list[str]:
        if not earlier and not later:
            return [tokens.popleft() for _ in range(len(tokens))]
        if len(tokens) <= later:  # Too few to go round, unless this one holds several.
            return super().take_tokens(tokens, name, earlier, later)
        return [tokens.popleft()]

    def fills(self, token: str, length: int) -> bool:
        return len(token) == length and not INTEGER.match(token)

    def write(self, value: Any) -> str:
        return self._own_shape(value).write(value) if isinstance(value, tuple | str) else self.write_inside(value)

    def write_inside(self, value: Any) -> str:
        return json.dumps(plain(value), separators=(",", ":"), ensure_ascii=False)

    def write_field(self, value: Any) -> str:
        return self._own_shape(value).write_field(value) if isinstance(value, tuple) else self.write(value)

    def write_cell(self, value: Any) -> str:
        if isinstance(value, tuple | str):
            return self._own_shape(value).write_cell(value)
        return "" if value is None else str(value)

    def lines(self, value: Any) -> list[list[str]]:
        return self._own_shape(value).lines(value) if isinstance(value, tuple | str | bool) else [[str(value)]]

    def shares_line(self, value: Any) -> bool:
        return not isinstance(value, tuple | str)

    def size(self, value: Any) -> int:
        return self._own_shape(value).size(value) if isinstance(value, tuple | str | int) else 0

    def within(self, value: Any, domain: Domain) -> bool:
        return isinstance(value, int) and super().within(value, domain)

    def collect(self, value: Any, contents: Contents) -> None:
        if isinstance(value, tuple | str | int):
            self._own_shape(value).collect(value, contents)

    def _own_shape(self, value: Any) -> Shape:
        if isinstance(value, tuple):
            return List(Integer() if _all_integers(value) else self)
        return shape_like(value)


UNKNOWN = Unknown()


def shape_like(value: object) -> Shape:
    """The shape that an example, such as a default, suggests."""
    if isinstance(value, tuple | list | set | frozenset):
        items = {shape_like(item) for item in value}
        return List(items.pop() if len(items) == 1 else UNKNOWN)
    return shape_of(type(value))


def show(value: Any, separator: str = " ") -> str:
    """Writes a state or a field for people, cut if it is long. With commas as separators, it is one token."""
    if isinstance(value, tuple) and value and _all_integers(value[:SHOWN_ITEMS]):
        items = separator.join(map(brief, value[:SHOWN_ITEMS]))
        if len(value) > SHOWN_ITEMS:
            return f"{items} ... ({len(value):,} values)"
        return f"[{items}]" if len(value) == 1 and separator == "," else items
    if value == () and separator == ",":
        return "[]"
    if isinstance(value, frozenset) and len(value) <= SHOWN_ITEMS and _all_integers(value):
        return f"{{{','.join(map(brief, sorted(value)))}}}"
    if isinstance(value, str) and 0 < len(value) <= SHOWN_LETTERS:
        return value
    return brief(value, SHOWN_LETTERS)


def cells(state: object) -> int:
    """Counts roughly how many values a state holds, which is what each move costs to write out."""
    if isinstance(state, tuple) and len(state) < MOST_FIELDS:
        return sum(map(cells, state)) or 1
    if isinstance(state, tuple):
        return len(state) * cells(state[0]) if isinstance(state[0], int) else sum(map(cells, state))
    if isinstance(state, int):
        return 1 + state.bit_length() // 64
    return len(state) if isinstance(state, str | frozenset) else 1


def _all_integers(items: Iterable[Any]) -> bool:
    return set(map(type, items)) <= {int}
