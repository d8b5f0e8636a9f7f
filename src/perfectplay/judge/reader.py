"""Reading a judge's file: cases one after another in a layout, whatever the line ends."""

import sys
from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import Any, Generic, TypeVar

from perfectplay.judge.columns import Columns, layout_columns, record_of
from perfectplay.judge.tokens import Tokens
from perfectplay.model.errors import InputError, LimitError, LineError
from perfectplay.model.layout import Item, Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.notation.source import Chunk, Source
from perfectplay.shapes.numerals import integer

Result = TypeVar("Result")
MOST_EMPTY_ROWS = 10**7
"""Empty rows take no token, so the size of the file does not limit them."""


class Reader(Generic[Result]):
    """Hands each case to `one`, or many at once to `many`, and yields their results in blocks.

    `many` may decline with None. `one` then gets the same cases, so every error is worded in one place.
    """

    def __init__(
        self,
        rules: Rules,
        source: Source,
        given: Mapping[str, Any],
        one: Callable[[Case], Result],
        many: Callable[[Columns], list[Result] | None] | None = None,
    ) -> None:
        self.rules, self.source, self.given = rules, source, given
        self.one, self.many = one, many

    def located(self, error: LimitError, line: int) -> LimitError:
        return LimitError(f"{self.source.name}, line {line}: {error}", error.limit, error.positions)


class LayoutReader(Reader[Result]):
    def read(self, layout: Layout, chunks: Iterator[Chunk] | None = None) -> Iterator[list[Result]]:
        if twice := layout.names & self.given.keys():
            raise InputError(f"{min(twice)} is read from the file (layout {layout.text!r}): do not give it as well")
        self.rules.complete({**dict.fromkeys(layout.names), **self.given})  # Raises for what neither has.
        tokens = Tokens(self.source, chunks or self.source.chunks())
        total = self._count(tokens, layout) if layout.counted else sys.maxsize
        record = record_of(layout, self.rules.inputs[0].name) if self.many else None
        done = 0
        declined_up_to = 0
        while done < total:
            tokens.keep_from = tokens.index
            if not tokens.fill(1):
                if not layout.counted:
                    return
                raise tokens.error(tokens.index, f"the file ends after {plural(done, 'case')}, but T is {total}")
            if record and self.many and tokens.index >= declined_up_to:
                block = layout_columns(tokens, record, total - done)
                results = self.many(block.columns) if block else None
                if block and results is not None:
                    tokens.at += block.tokens
                    done += len(results)
                    yield results
                    continue
                declined_up_to = tokens.index + (block.tokens if block else tokens.left)
            done += 1
            yield [self._one_case(tokens, layout, done)]
        if tokens.fill(1):
            message = f"expected the end of the file after {plural(total, 'case')}, found {brief(tokens.peek())}"
            raise tokens.error(tokens.index, f"{message} (layout {layout.text!r})")

    def _count(self, tokens: Tokens, layout: Layout) -> int:
        if not tokens.fill(1):
            raise self.source.error(1, f"expected T, the number of cases (layout {layout.text!r}), found nothing")
        try:
            total = integer(str(tokens.take(1)[0]), "T, the number of cases")
        except InputError as error:
            raise tokens.error(0, error) from None
        if total < 0 or not tokens.could_hold(total):
            raise tokens.error(0, f"T is {brief(total)}, but the file cannot hold that many cases")
        return total

    def _one_case(self, tokens: Tokens, layout: Layout, number: int) -> Result:
        first = tokens.index
        known = dict(self.given)
        first_tokens: dict[str | None, int] = {}
        try:
            for item in layout.items:
                first_tokens[item.name] = tokens.index
                known[item.name] = _read_item(tokens, item, known, number)
            return self.one(self.rules.complete(known))
        except LineError:
            raise
        except InputError as error:
            at_fault = first_tokens.get(error.name, first)
            argument = self.rules.arguments.get(error.name or "")
            if error.index and argument and argument.shape.bracketed:
                at_fault += error.index
            raise tokens.error(at_fault, error) from None
        except LimitError as error:
            raise self.located(error, tokens.line(first)) from None


def _read_item(tokens: Tokens, item: Item, known: Case, case_number: int) -> Any:
    lengths = [length.value(known) for length in item.lengths]
    if min(lengths, default=0) < 0:
        raise tokens.error(tokens.index - 1, f"{item} cannot have the length {brief(min(lengths))}")
    letters = None
    if len(lengths) > len(item.shape.dimensions):
        word = tokens.peek() if tokens.fill(1) else ""
        if item.shape.leaf.fills(word, lengths[-1]):  # A string is one token, whatever its length.
            letters = lengths.pop()
    if letters == 0 and not lengths:
        return ""
    values = _take(tokens, item, lengths, case_number)
    if isinstance(tokens.window, list):
        values = [_read_token(str(word), item, at, letters) for at, word in enumerate(values)]
    for depth in reversed(range(1, len(lengths))):
        width = lengths[depth]
        values = [values[row * width : (row + 1) * width] for row in range(prod(lengths[:depth]))]
    return item.shape.conform(values if lengths else values[0], item.name)


def _take(tokens: Tokens, item: Item, lengths: list[int], case_number: int) -> list[Any]:
    count = prod(lengths)
    declared = max([count, *lengths])
    if not tokens.could_hold(declared) or (count == 0 and declared > MOST_EMPTY_ROWS):
        raise tokens.error(tokens.index - 1, f"{item} declares {brief(declared)} values, more than the file can hold")
    if not tokens.fill(count):
        message = f"the file ends in case {case_number}: {item} needs {plural(count, 'value')}, found {tokens.left}"
        raise tokens.error(tokens.index + tokens.left, message)
    return tokens.take(count)


def _read_token(word: str, item: Item, at: int, letters: int | None) -> Any:
    if letters == len(word):
        return word
    if letters is not None:
        message = f"{brief(word)} has {plural(len(word), 'character')}, but {letters} were declared"
        raise InputError(message, item.name, at)
    leaf = item.shape.leaf
    try:
        return leaf.conform(leaf.read_token(word, item.name), item.name)
    except InputError as error:
        raise InputError(str(error), item.name, at) from None
