"""Lists of any other shape. The rules get them as tuples."""

import ast
import math
import operator
import re
import typing
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, product
from random import Random
from types import GenericAlias
from typing import Any, ClassVar

from perfectplay.model.coverage import Contents
from perfectplay.model.domain import HUGE, Domain, Scale, Span, Style
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH
from perfectplay.model.shape import MANY_ITEMS, Folded, Shape, ShapeOf
from perfectplay.model.wording import brief
from perfectplay.shapes.brackets import CLOSERS, depth_of, is_group, nested, read_nested, ungroup_first, unquoted
from perfectplay.shapes.numerals import refuse_grouped_digits, refuse_mixed_separators, tidy
from perfectplay.shapes.sequences import compositions, rearrange, shortened, stretched

_OPENS_ROWS = re.compile(r"""[\[{]\s*[\[{]\s*("[^"]*"|'[^']*'|[^\s,()\[\]{}]+)\s*(,|[\]}]\s*[,\]}])""")
QUICK_DIGITS = 100
"""Numbers with fewer digits than this go straight to `int`, which refuses very long ones."""
_GRAMMAR_TYPES: dict[str | None, str] = {"l": "r", "s": "w"}
"""The grammar's types for a list of rows and a list of strings, by the type of an element."""


class List(Shape):
    plural_noun = "lists"
    examples: ClassVar[tuple[object, ...]] = (
        tuple[int, ...],
        tuple[int, int],
        tuple[tuple[int, int], ...],
        tuple[str, ...],
    )
    takes_several = True
    bracketed = True
    styles: tuple[Style, ...] = (
        Style(),
        *(Style(length=length) for length in (1, 2, 3, 4, 5, 6)),
        *(Style(top=top) for top in (1, 2, 3, 4, 6, 12, 40, 1000)),
    )

    def __init__(self, item: Shape, length: int | None = None) -> None:
        self.item = item
        if item.plain_type:
            self.plain_type = GenericAlias(tuple, (item.plain_type,) * length if length else (item.plain_type, ...))
        self.length = length
        self.noun = f"a list of {length} {item.plural_noun}" if length else f"a list of {item.plural_noun}"
        self.token, self.depth = item.token, 1 + item.depth
        self.dimensions = (length, *item.dimensions)
        self.spare_dimensions = item.spare_dimensions
        self.of_integers = item.token == "integer" and not item.depth
        self.has_free_numbers = item.has_free_numbers
        self.grammar_type = "l" if self.of_integers else _GRAMMAR_TYPES.get(item.grammar_type)

    @classmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> Shape | None:
        origin = typing.get_origin(annotation) or annotation
        if not isinstance(origin, type) or not issubclass(origin, Iterable) or issubclass(origin, Mapping | bytes):
            return None
        arguments = typing.get_args(annotation)
        items = {shape_of(argument) for argument in arguments if argument is not ...}
        item = items.pop() if len(items) == 1 else shape_of(Any)
        is_fixed = origin is tuple and len(arguments) > 1 and ... not in arguments
        return cls(item, len(arguments) if is_fixed else None)

    def fold(self, number: Folded, text: Folded, list_of: Callable[[Folded], Folded]) -> Folded:
        return list_of(self.item.fold(number, text, list_of))

    def limit_key(self, name: str) -> str:
        return self.item.limit_key(name)

    def default_lengths(self, name: str) -> tuple[str, ...]:
        count = len(self.dimensions)
        names = ["length", "width", *(f"width{depth}" for depth in range(2, count))]
        lengths = [f"{name}_length", OWN_LENGTH.text] if count == 2 else [f"{name}_{one}" for one in names]
        return tuple(str(fixed or length) for fixed, length in zip(self.dimensions, lengths, strict=False))

    def letters(self, domain: Domain) -> str:
        return self.item.letters(domain)

    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if not is_listed(value):
            raise self.misfit(value, name, index)
        items = tuple(sorted(value) if isinstance(value, set | frozenset) else value)
        if not (self.of_integers and set(map(type, items)) <= {int}):
            items = tuple(self.item.conform(item, name, at) for at, item in enumerate(items))
        if self.length not in (None, len(items)):
            raise self.misfit(value, name, index)
        return items

    def read_token(self, token: str, name: str) -> Any:
        return self.read([token], name)

    def read(self, tokens: Sequence[str], name: str) -> Any:
        text, depth = " ".join(tokens), len(self.dimensions)
        if self.token == "text" and depth == 1:
            return self.conform([self.item.read_token(token, name) for token in _read_strings(tokens, name)], name)
        if depth == 1:
            refuse_mixed_separators(text)
        if self.of_integers and not text.strip("0123456789 ,"):
            numbers = text.replace(",", " ").split()
            if max(map(len, numbers), default=0) < QUICK_DIGITS:
                return self.conform(tuple(map(int, numbers)), name)
        items = nested(tidy(text) if self.token == "integer" else text, name)
        if depth == 2 and len(tokens) > 1 and depth_of(items) <= 1:
            items = [nested(token, name) for token in tokens]  # Rows typed as 1,2 2,3.
        has_own_brackets = len(items) == 1 and (depth_of(items) > depth or items == [[]])
        return self.conform(read_nested(items[0] if has_own_brackets else items, self.leaf, name), name)

    def read_cell(self, cell: str, name: str) -> Any:
        if self.token == "integer":
            refuse_grouped_digits(cell)
        return self.read([cell] if cell.startswith("[") else cell.split(), name)

    def take_tokens(self, tokens: deque[str], name: str, earlier: int, later: int) -> list[str]:
        if later and tokens[0][:1] in CLOSERS:
            ungroup_first(tokens, name, unwrap=False)
        if later and is_group(tokens[0]):
            return [tokens.popleft()]
        return [tokens.popleft() for _ in range(len(tokens))]

    @property
    def leaf(self) -> Shape:
        return self.item.leaf

    def write(self, value: Any) -> str:
        if self.of_integers and len(value) > 1:
            return ",".join(map(str, value))
        return self.write_inside(value)

    def write_inside(self, value: Any) -> str:
        return f"[{','.join(map(self.item.write_inside, value))}]"

    def write_field(self, value: Any) -> str:
        text = self.write(value)
        return text if text.startswith("[") else text.replace(",", " ")

    def write_cell(self, value: Any) -> str:
        return self.write_inside(value)  # Without brackets, a spreadsheet would take 1,200 for a number.

    def lines(self, value: Any) -> list[list[str]]:
        if self.of_integers:
            return [list(map(str, value))]
        lines = [line for item in value for line in self.item.lines(item)]
        if len(self.dimensions) == 1 and all(map(self.item.shares_line, value)):
            return [list(chain.from_iterable(lines))]
        return lines

    def shares_line(self, value: Any) -> bool:
        return False

    def size(self, value: Any) -> int:
        size_of: Callable[[Any], int] = abs if self.of_integers else self.item.size
        return len(value) + sum(map(size_of, value))

    def within(self, value: Any, domain: Domain) -> bool:
        inner = domain.inner
        items = (min(value), max(value)) if self.of_integers and value else value
        return self._lengths(domain).holds(len(value)) and all(self.item.within(item, inner) for item in items)

    def sizes(self, domain: Domain) -> Span:
        lengths, each = self._lengths(domain), self.item.sizes(domain.inner)
        return Span(lengths.low * (1 + each.low), lengths.high * (1 + each.high))

    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        lengths, each = self._lengths(domain), self.item.sizes(domain.inner)

        @cache
        def items_of_size(size: int) -> list[Any]:
            return list(self.item.of_size(size, domain.inner))

        for length in range(lengths.low, min(size, lengths.high) + 1):
            for sizes in compositions(size - length, length, *each):
                yield from product(*map(items_of_size, sizes))

    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        length = self._lengths(domain).clamp(scale.length)
        [pattern] = rng.choices(("any", "few kinds", "twice over"), weights=(80, 12, 8))
        [order] = rng.choices(("any", "rising", "falling"), weights=(76, 20, 4))
        kinds = rng.choice((1, 1, 2, 3))
        items = self.item.random_items(rng, length, scale, domain.inner)
        if pattern == "few kinds":
            items = rng.choices(items[:kinds], k=length)
        elif pattern == "twice over":
            half = items[: (length + 1) // 2]
            items = (half + half)[:length]
        return tuple(items if order == "any" else sorted(items, reverse=order == "falling"))

    def random_items(self, rng: Random, count: int, scale: Scale, domain: Domain) -> list[Any]:
        if self.of_integers and count > MANY_ITEMS:
            any_length = List(self.item)
            return any_length.random_pieces(rng, count, scale, domain._replace(lengths=(self._lengths(domain),)))
        longest = max(1, scale.row or scale.length)
        shortest = rng.choice((1, 1, longest))
        lengths = (rng.randint(shortest, longest) for _ in range(count))
        return [self.random(rng, scale._replace(length=length), domain) for length in lengths]

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        if self.token == "text" or None in self.dimensions[1:]:
            side = math.isqrt(2 * scale.length) + 1  # It grows in two directions.
            return rng.choice((1, rng.randint(1, side), rng.randint(1, side), side, side))
        return scale.length

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        if depth:
            yield tuple(next(self.item.dropped(item, at, depth - 1), item) for item in value)
        elif at < len(value):
            yield value[:at] + value[at + 1 :]

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        if depth:
            return tuple(self.item.extended(item, depth - 1, rng, domain.inner) for item in value)
        if value:
            return (*value, self.item.near(rng.choice(value), rng, domain.inner))
        return (self.item.random(rng, Scale(size=2, length=2, top=2), domain.inner),)

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        if not value:
            return self.random(rng, Scale(size=1, length=1, top=2), domain)
        items, inner = list(value), domain.inner
        [how] = rng.choices(("change", "rearrange", "raise all"), weights=(2, 5, 1))
        if how == "change" or self.length:
            at = rng.randrange(len(items))
            items[at] = self.item.near(items[at], rng, inner)
        elif how == "rearrange":
            new = rng.choice(items)
            if rng.random() < 0.5:
                size = max(map(self.item.size, items)) + 2
                new = self.item.random(rng, Scale(size=size, length=len(items), top=size), inner)
            rearrange(items, new, rng, self._lengths(domain).high)
        else:
            items = [next(self.item.larger(item, 1, HUGE, rng, inner), item) for item in items]
        return tuple(items)

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        """Yields a list of strings that differ only within, so that each matches the ends of every other."""
        if value and isinstance(value[0], str):
            letters, length = domain.usual_letters or domain.letters, max(map(len, value))
            middles = ("".join(rng.choices(letters, k=max(0, length - 2))) for _ in value)
            yield tuple((letters[0] + middle + letters[0])[:length] for middle in middles)

    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        yield from shortened(value, self._lengths(domain).low)
        steps = [list(self.item.smaller(item, domain.inner)) for item in value]
        for at, smaller_items in enumerate(steps):
            for item in smaller_items:
                yield (*value[:at], item, *value[at + 1 :])
        if len(value) > 1 and all(steps):  # All by their least step, which keeps the differences between them.
            yield tuple(smaller_items[-1] for smaller_items in steps)

    def larger(self, value: Any, step: int, most: int, rng: Random, domain: Domain) -> Iterator[Any]:
        if not value:
            return
        if len(value) + step <= min(most, self._lengths(domain).high):
            yield from self._longer(value, step, rng, domain)
        if self.of_integers and max(value) + step <= min(most, domain.numbers.high):
            rises = [rng.randint(0, step) for _ in value]
            yield tuple(map(operator.add, value, rises))
            yield tuple(map(operator.add, value, sorted(rises)))  # This keeps a rising list rising.

    def collect(self, value: Any, contents: Contents) -> None:
        if self.length is None:
            contents.lengths.add(len(value))
        if self.of_integers:
            contents.numbers.update(value)
        else:
            for item in value:
                self.item.collect(item, contents)

    def map_numbers(self, value: Any, change: Callable[[int], int]) -> Any:
        return tuple(self.item.map_numbers(item, change) for item in value)

    def with_number(self, value: Any, number: int) -> Iterator[Any]:
        return _with_an_end_changed(value, lambda item: self.item.with_number(item, number))

    def with_length(self, value: Any, length: int) -> Iterator[Any]:
        return stretched(value, length)

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        return _with_an_end_changed(value, lambda item: self.item.with_text(item, text))

    def _longer(self, value: Any, step: int, rng: Random, domain: Domain) -> Iterator[Any]:
        pool = range(min(value), max(value) + 1) if self.of_integers else value
        longer = (*value, *rng.choices(pool, k=step))
        yield longer
        yield tuple(sorted(longer))
        if self.of_integers and max(value) + step <= domain.numbers.high:  # This keeps the elements distinct.
            yield (*value, *range(max(value) + 1, max(value) + 1 + step))

    def _lengths(self, domain: Domain) -> Span:
        return Span(self.length, self.length) if self.length else domain.length


def is_listed(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _with_an_end_changed(value: Any, changes: Callable[[Any], Iterator[Any]]) -> Iterator[Any]:
    if value:
        yield from ((*value[:-1], item) for item in changes(value[-1]))
    if len(value) > 1:
        yield from ((item, *value[1:]) for item in changes(value[0]))


def _rows_of_letters(text: str, name: str) -> tuple[str, ...]:
    """Reads a grid that is typed cell by cell, such as [["a", "b"], ["c", "d"]]."""
    [rows, *others] = nested(text, name)
    cells = [[(unquoted(cell) or cell) if isinstance(cell, str) else "" for cell in row] for row in rows]
    if others or any(isinstance(row, str) for row in rows) or any(len(cell) != 1 for row in cells for cell in row):
        raise InputError(f"{name} is a list of strings, so each cell of {brief(text)} must be one letter", name)
    return tuple(map("".join, cells))


def _read_strings(tokens: Sequence[str], name: str) -> tuple[str, ...]:
    """Reads a list of strings. Brackets may be text, so they count only round commas or quotes, or alone."""
    text = " ".join(tokens)
    if _OPENS_ROWS.match(text):
        return _rows_of_letters(text, name)
    if CLOSERS.get(text[:1]) == text[-1:] and re.search(r"[,\"']|^\[[^\[\]]*\]$", text):
        with suppress(ValueError, SyntaxError, RecursionError):
            listed = ast.literal_eval(f"[{text[1:-1]}]")
            if all(isinstance(item, str) for item in listed):
                return tuple(listed)
        return tuple(item.strip() for item in text[1:-1].split(","))
    return tuple(text.split(",")) if len(tokens) == 1 else tuple(tokens)
