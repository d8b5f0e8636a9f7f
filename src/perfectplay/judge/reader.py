"""Reading the cases of a file: one input a line, or by a layout."""

import sys
from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import Any, Generic, TypeVar

from perfectplay.judge.columns import Columns, layout_columns, line_columns, shape_of
from perfectplay.judge.layout import Item, Layout, layout_of
from perfectplay.judge.tokens import Tokens
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.kinds import Kind, conform
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.notation.source import Chunk, Source
from perfectplay.notation.values import read_line, read_value
from perfectplay.shapes.numerals import INTEGER, integer

Result = TypeVar("Result")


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

    def by_line(self, tell: Callable[[str], None]) -> Iterator[list[Result]]:
        hint, fits, first = "", False, 0
        for chunk in self.source.chunks():
            if not first:
                (hint, fits), first = self._contest_hint(chunk), chunk.line
            columns = self.many and line_columns(self.source, chunk, [p.name for p in self.rules.parameters])
            results = self.many(columns) if self.many and columns else None
            if results is not None:
                yield results
                continue
            for number, line in enumerate(self.source.text(chunk).split("\n"), chunk.line):
                try:
                    case = read_line(self.rules, line, self.given) if line.strip() else None
                    if case:
                        yield [self.one(self.rules.complete({**self.given, **case}))]
                except InputError as error:
                    hinted = hint and (fits or number < first + 3)
                    raise self.source.error(number, f"{error}. {hint}" if hinted else error) from None
                except LimitError as error:
                    raise self._located(error, number) from None
        if fits:
            tell(f"{self.source.name} was read as one input a line. {hint}")

    def by_layout(self, layout: Layout, chunks: Iterator[Chunk] | None = None) -> Iterator[list[Result]]:
        for name in layout.names & self.given.keys():
            raise InputError(f"{name} is read from the file (layout {layout.text!r}): do not give it as well")
        self.rules.complete({**dict.fromkeys(layout.names), **self.given})
        tokens = Tokens(self.source, chunks or self.source.chunks())
        total = self._count(tokens, layout) if layout.counted else sys.maxsize
        shape = shape_of(layout, self.rules.inputs[0].name) if self.many else None
        done = declined = 0
        while done < total:
            tokens.keep_from = tokens.index
            if not tokens.fill(1):
                if not layout.counted:
                    return
                message = f"the file ends after {plural(done, 'case')}, but T is {total}"
                raise self.source.error(tokens.line(tokens.index), message)
            if shape and self.many and tokens.index >= declined:
                found = layout_columns(tokens, shape, total - done)
                results = self.many(found[0]) if found else None
                if found and results is not None:
                    tokens.at += found[1]
                    done += len(results)
                    yield results
                    continue
                declined = tokens.index + (found[1] if found else tokens.left)
            done += 1
            yield [self._one_case(tokens, layout, done)]
        if tokens.fill(1):
            line, extra = tokens.line(tokens.index), tokens.take(1)[0]
            message = f"expected the end of the file after {plural(total, 'case')}, found {brief(str(extra))}"
            raise self.source.error(line, f"{message} (layout {layout.text!r})")

    def _count(self, tokens: Tokens, layout: Layout) -> int:
        try:
            if not tokens.fill(1):
                raise self.source.error(1, f"expected T, the number of cases (layout {layout.text!r}), found nothing")
            total = integer(str(tokens.take(1)[0]), "T, the number of cases")
        except InputError as error:
            raise (self.source.error(tokens.line(0), error) if error.name else error) from None
        if total < 0 or not tokens.could_hold(total):
            raise self.source.error(tokens.line(0), f"T is {brief(total)}, but the file cannot hold that many cases")
        return total

    def _one_case(self, tokens: Tokens, layout: Layout, number: int) -> Result:
        first = tokens.index
        known = dict(self.given)
        places: dict[str | None, int] = {}
        try:
            for item in layout.items:
                places[item.name] = tokens.index
                known[item.name] = self._item(tokens, item, known, number)
            return self.one(self.rules.complete(known))
        except InputError as error:
            if str(error).startswith(f"{self.source.name}, line"):
                raise
            argument = self.rules.arguments.get(error.name or "")
            inside = error.index if error.index and argument and argument.kind.name != "str" else 0
            raise self.source.error(tokens.line(places.get(error.name, first) + inside), error) from None
        except LimitError as error:
            raise self._located(error, tokens.line(first)) from None

    def _item(self, tokens: Tokens, item: Item, known: Case, number: int) -> Any:
        lengths = [length(known) for length in item.lengths]
        spelled = item.name + "".join(f"[{length.text}]" for length in item.lengths)
        if min(lengths, default=0) < 0:
            message = f"{spelled} cannot have the length {brief(min(lengths))}"
            raise self.source.error(tokens.line(tokens.index - 1), message)
        # A string is one token, whatever its length.
        text = item.kind.leaf == "str" and len(lengths) > item.kind.depth
        if item.kind.leaf == "any" and lengths and tokens.fill(1):
            word = str(tokens.window[tokens.at])
            text = len(word) == lengths[-1] and not INTEGER.match(word)
        letters = lengths.pop() if text else None
        if letters == 0 and not lengths:
            return ""
        count = prod(lengths)
        if not tokens.could_hold(max([count, *lengths])) or (count == 0 and max(lengths) > 10**7):
            message = f"{spelled} declares {brief(max([count, *lengths]))} values, more than the file can hold"
            raise self.source.error(tokens.line(tokens.index - 1), message)
        if not tokens.fill(count):
            message = f"the file ends in case {number}: {spelled} needs {plural(count, 'value')}, found {tokens.left}"
            raise self.source.error(tokens.line(tokens.index + tokens.left), message)
        values = tokens.take(count)
        if isinstance(tokens.window, list):
            values = [self._token(word, item, at, letters) for at, word in enumerate(values)]
        if not lengths:
            return conform(values[0], item.kind, item.name)
        for depth in range(len(lengths) - 1, 0, -1):
            width = lengths[depth]
            values = [values[row * width : (row + 1) * width] for row in range(prod(lengths[:depth]))]
        return conform(values, item.kind, item.name)

    def _token(self, word: Any, item: Item, at: int, letters: int | None) -> Any:
        try:
            if item.kind.leaf == "int":
                return integer(str(word), item.name)
            if letters not in (None, len(word := str(word))):
                raise InputError(f"{brief(word)} has {plural(len(word), 'character')}, but {letters} were declared")
            if letters is not None:
                return word
            return read_value(Argument(item.name, Kind(item.kind.leaf)), [word])  # type: ignore[arg-type]
        except InputError as error:
            raise InputError(str(error), item.name, at) from None

    def _located(self, error: LimitError, line: int) -> LimitError:
        return LimitError(f"{self.source.name}, line {line}: {error}", error.limit, error.positions)

    def _contest_hint(self, chunk: Chunk) -> tuple[str, bool]:
        """A hint if the first line could open the game's contest layout, and whether the rest fits it too."""
        try:
            layout = layout_of(self.rules)
        except InputError:
            return "", False
        first = chunk.data[:4096].partition(b"\n")[0].split()
        header = 1 if layout.counted else next((at for at, item in enumerate(layout.items) if item.lengths), 0)
        if len(first) != header or not b"".join(first).isdigit():
            return "", False
        hint = f"If this is a judge's file, with the layout {layout.text!r}, add --contest."
        if len(chunk.data) > 4096 and len(layout.items) == 1:
            return hint, int(first[0]) == len(chunk.data.split()) - 1
        sample = chunk._replace(data=chunk.data[:4096] + b"\n")
        try:
            return hint, any(list(Reader(self.rules, self.source, {}, bool).by_layout(layout, iter([sample]))))
        except InputError as error:
            return hint, len(chunk.data) > 4096 and "the file ends" in str(error)
