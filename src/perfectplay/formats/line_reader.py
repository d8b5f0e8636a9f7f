"""Reading a file of one case a line."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from perfectplay.formats.backlog import Backlog
from perfectplay.formats.headers import Header, read_header, read_row, refuse_another_order
from perfectplay.formats.input_stream import Chunk
from perfectplay.formats.layouts import layout_of
from perfectplay.formats.reader import LayoutReader, Reader, Result
from perfectplay.formats.values import read_line
from perfectplay.formats.writer import lines_of
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief
from perfectplay.shapes.numerals import integer

SAMPLE_BYTES = 4096
"""How much of a file is tried in the game's layout, to see whether it is a judge's file."""
HINTED_LINES = 3
"""The number of lines within which a judge's file fails, if it is read line by line."""


class _ContestHint(NamedTuple):
    text: str = ""
    """The advice to add --contest, which is empty unless the first line could open the game's layout."""
    fits: bool = False
    """Whether the rest of the file fits the game's layout too."""


class LineReader(Reader[Result]):
    def read(self) -> Iterator[list[Result]]:
        chunks = self.source.chunks(
            self._is_header, partial(refuse_another_order, self.rules, order=list(self.rules.arguments))
        )
        first = next((chunk for chunk in chunks if not chunk.data.isspace()), None)
        if first is None:
            return
        header, first = self._split_header(first)
        hint = _ContestHint() if header else self._contest_hint(first)
        backlog, many = Backlog(chain([first], chunks)), None if header else self.many
        while True:
            if many and many.is_due and (results := many.take(backlog, self.given, sys.maxsize, None)):
                yield results
            elif chunk := next(backlog, None):
                for number, results in self._one_by_one(chunk, header, hint, first.line):
                    yield results
                    if many and many.is_due:
                        backlog.put_back(Chunk(chunk.data.split(b"\n", number + 1 - chunk.line)[-1], number + 1))
                        break
            else:
                break
        if hint.fits:
            self.source.tell(f"{self.source.name} was read as one input a line. {hint.text}")

    def _is_header(self, line: str) -> bool:
        try:
            return read_header(self.rules, line) is not None
        except InputError:  # A faulty one: `_split_header` names its line.
            return True

    def _split_header(self, chunk: Chunk) -> tuple[Header | None, Chunk]:
        """Returns the header, if rows need it to be read, and the chunk without it."""
        blank = re.match(rb"\s*\n|", chunk.data[:SAMPLE_BYTES])
        start = blank.end() if blank else 0
        end = chunk.data.index(b"\n", start)
        if end - start > SAMPLE_BYTES:
            return None, chunk
        number = chunk.line + chunk.data.count(b"\n", 0, start)
        line = self.source.text(Chunk(chunk.data[start:end], number))
        try:
            header = read_header(self.rules, line)
        except InputError as error:
            raise self.source.error(number, error) from None
        if header is None:
            return None, chunk
        place = f"{self.source.name}, line {number}"
        if header.ignored:
            self.source.tell(f"{place}: ignored the columns {', '.join(map(repr, header.ignored))}")
        elif not self.rules.is_all_numbers and not header.delimiter:
            self.source.tell(f"{place}: took {brief(line)} for a header. If it is a case, put a header above it")
        names_the_only_input = (
            header.columns == list(self.rules.inputs) and len(header.columns) == 1 and self.rules.is_all_numbers
        )
        return None if names_the_only_input else header, Chunk(chunk.data[end + 1 :] or b"\n", number + 1)

    def _one_by_one(
        self, chunk: Chunk, header: Header | None, hint: _ContestHint, first_line: int
    ) -> Iterator[tuple[int, list[Result]]]:
        """Yields the number of each line that holds a case, with the result."""

        def case_in(line: str) -> Case | None:
            if not line.strip():
                return None
            case = read_row(self.rules, header, line) if header else read_line(self.rules, line, self.given)
            return self.rules.complete({**self.given, **case}) if case else None

        lines = self.source.text(chunk).split("\n")
        self._following = lambda: filter(None, map(case_in, islice(lines, number - chunk.line + 1, None)))
        for number, line in enumerate(lines, chunk.line):
            try:
                if case := case_in(line):
                    yield number, [self.one(case)]
            except InputError as error:
                is_hinted = hint.text and (hint.fits or number < first_line + HINTED_LINES)
                raise self.source.error(number, f"{error}. {hint.text}" if is_hinted else error) from None
            except LimitError as error:
                raise self.located(error, number) from None

    def _contest_hint(self, chunk: Chunk) -> _ContestHint:
        try:
            layout = layout_of(self.rules)
        except InputError:
            return _ContestHint()
        sample = chunk._replace(data=chunk.data[:SAMPLE_BYTES] + b"\n")
        opening = sample.data.partition(b"\n")[0].split()
        if len(opening) != _opening_numbers(layout) or not b"".join(opening).isdigit():
            return _ContestHint()
        text = f"If this is a judge's file, with the layout {layout.text!r}, add --contest."
        is_cut = len(chunk.data) > SAMPLE_BYTES
        if is_cut and len(layout.items) == 1:
            return _ContestHint(text, fits=integer(opening[0].decode()) == len(chunk.data.split()) - 1)
        try:
            cases = list(LayoutReader(self.rules, self.source, {}, one=bool).read(layout, iter([sample])))
        except InputError as error:
            return _ContestHint(text, fits=is_cut and "the file ends" in str(error))
        return _ContestHint(text, fits=bool(cases))


def _opening_numbers(layout: Layout) -> int:
    """How many numbers a judge's file has on its first line."""
    if layout.head:
        return len(lines_of(layout.head)[0])
    return next((at for at, item in enumerate(layout.items) if item.lengths), 0)
