"""Lists as people type them: words in any kind of brackets, with commas or spaces between."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.shape import Shape
from perfectplay.model.wording import brief

CLOSERS = {"(": ")", "[": "]", "{": "}"}
DEEPEST = 50
"""Far past any real input, and far short of Python's recursion limit."""
_PIECE = re.compile(r"""[()\[\]{}]|"[^"]*"|'[^']*'|[^\s,()\[\]{}]+""")

Nested = str | list[Any]
"""A word, or a list of Nested."""


def nested(text: str, name: str) -> list[Nested]:
    """The words of a text, in lists as its brackets have them."""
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
    """The pieces of a split text, with those of one bracketed list put together again."""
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
    """The same lists, with each word read."""
    if isinstance(item, str):
        return leaf.read_inside(item, name)
    return [read_nested(inner, leaf, name) for inner in item]


def read_one(text: str, shape: Shape, name: str) -> Any:
    """A value that should be one word. Whatever else was typed is read too, so that the error can show it."""
    items = nested(text, name)
    return shape.conform(read_nested(items[0] if len(items) == 1 else items, shape, name), name)


def unquoted(word: str) -> str | None:
    """What stands between a word's quotes, if it has them."""
    if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'":
        return word[1:-1]
    return None


def is_group(word: str) -> bool:
    """Whether one word holds several values."""
    return word[:1] in CLOSERS or "," in word


def ungroup_first(words: deque[str], name: str, unwrap: bool) -> None:
    """Replace the first word by the values in it: [1,2],[3] by two lists. To `unwrap` is to split (3,4) too."""
    items = nested(words.popleft(), name)
    if unwrap and len(items) == 1 and isinstance(items[0], list):
        items = items[0]
    words.extendleft(map(_retyped, reversed(items)))


def _retyped(item: Nested) -> str:
    return item if isinstance(item, str) else f"[{','.join(map(_retyped, item))}]"
