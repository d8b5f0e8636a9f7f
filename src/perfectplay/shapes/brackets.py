"""Lists as people type them: tokens in any kind of brackets, with commas or spaces between."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.shape import Shape
from perfectplay.model.wording import brief

CLOSERS = {"(": ")", "[": "]", "{": "}"}
DEEPEST = 50
"""The deepest nesting that is read: far past any real input, and far short of Python's recursion limit."""
_PIECE = re.compile(r"""[()\[\]{}]|"[^"]*"|'[^']*'|[^\s,()\[\]{}]+""")

Nested = str | list[Any]
"""A token, or a list of Nested."""


def nested(text: str, name: str) -> list[Nested]:
    """Splits a text into tokens, in lists as its brackets have them."""
    stack: list[tuple[str, list[Nested]]] = [("", [])]
    for piece in _PIECE.findall(text):
        if piece in CLOSERS:
            if len(stack) > DEEPEST:
                raise InputError(f"the brackets in {name} go more than {DEEPEST} deep", name)
            stack.append((CLOSERS[piece], []))
        elif piece in CLOSERS.values():
            closer, items = stack.pop()
            if closer != piece:
                raise InputError(f"{piece!r} closes no bracket in {brief(text)}", name)
            stack[-1][1].append(items)
        else:
            stack[-1][1].append(piece)
    if len(stack) > 1:
        raise InputError(f"a closing {stack[-1][0]!r} is missing in {brief(text)}", name)
    return stack[0][1]


def rejoined(pieces: Iterable[str], separator: str, opens_a_list: re.Pattern[str] | None = None) -> Iterator[str]:
    """Yields the pieces of a split text, with those of each bracketed list put together again."""
    held: list[str] = []
    depth = 0
    for piece in pieces:
        if held or not opens_a_list or opens_a_list.match(piece):
            depth += sum(map(piece.count, CLOSERS)) - sum(map(piece.count, CLOSERS.values()))
        held.append(piece)
        if depth <= 0:
            yield separator.join(held)
            held, depth = [], 0
    if held:
        yield separator.join(held)


def depth_of(item: Nested) -> int:
    if isinstance(item, str):
        return 0
    return 1 + max(map(depth_of, item), default=0)


def read_nested(item: Nested, leaf: Shape, name: str) -> Any:
    if isinstance(item, str):
        return leaf.read_inside(item, name)
    return [read_nested(inner, leaf, name) for inner in item]


def read_one(text: str, shape: Shape, name: str) -> Any:
    """Reads a value that should be one token. Anything else is read too, so that the error can show it."""
    items = nested(text, name)
    return shape.conform(read_nested(items[0] if len(items) == 1 else items, shape, name), name)


def unquoted(token: str) -> str | None:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "\"'":
        return token[1:-1]
    return None


def is_group(token: str) -> bool:
    """Whether one token holds several values."""
    return token[:1] in CLOSERS or "," in token


def ungroup_first(tokens: deque[str], name: str, unwrap: bool) -> None:
    """Replaces the first token by the values in it, as [1,2],[3] by two lists. `unwrap` splits (3,4) too."""
    items = nested(tokens.popleft(), name)
    if unwrap and len(items) == 1 and isinstance(items[0], list):
        items = items[0]
    tokens.extendleft(map(_retyped, reversed(items)))


def _retyped(item: Nested) -> str:
    return item if isinstance(item, str) else f"[{','.join(map(_retyped, item))}]"
