"""Reading a judge's file: cases one after another in a layout, whatever the line ends."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from perfectplay.formats.columns import Columns, flat_layout_of, layout_columns
from perfectplay.formats.headers import refuse_another_order
from perfectplay.formats.input_stream import Chunk, InputStream
from perfectplay.formats.items import Place, read_into
from perfectplay.formats.tokens import Tokens
from perfectplay.model.errors import InputError, LimitError, LineError
from perfectplay.model.layout import Layout
from perfectplay.model.limits import CASES, Totals
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.numerals import integer

if TYPE_CHECKING:
    from perfectplay.formats.scanner import Scanner

Result = TypeVar("Result")
SCANNED_BYTES = 1 << 24
"""The size from which a file is read by compiled code. A smaller one is done before that has compiled."""


class Reader(Generic[Result]):
    """Hands each case to `one`, or many at once to `many`, and yields their results in blocks.

    `many` may decline with None. `one` then gets the same cases, so every error is worded in one place.
    """

    def __init__(
        self,
        rules: Rules,
        source: InputStream,
        given: Mapping[str, Any],
        one: Callable[[Case], Result],
        many: Callable[[Columns], list[Result] | None] | None = None,
    ) -> None:
        self.rules, self.source, self.given = rules, source, given
        self.one, self.many = one, many
        self._following: Callable[[], Iterator[Case]] = lambda: iter(())

    def upcoming(self) -> Iterator[Case]:
        """Yields the cases after the one that `one` is working on, as far as they have arrived and can be read."""
        with suppress(InputError):
            yield from self._following()

    def located(self, error: LimitError, line: int) -> LimitError:
        return LimitError(f"{self.source.name}, line {line}: {error}", error.limit, error.positions)


class LayoutReader(Reader[Result]):
    def read(self, layout: Layout, chunks: Iterator[Chunk] | None = None) -> Iterator[list[Result]]:
        if twice := layout.names & self.given.keys():
            raise InputError(f"{min(twice)} is read from the file (layout {layout.text!r}): do not give it as well")
        self.rules.complete({**dict.fromkeys(layout.names), **self.given})  # Raises for what neither has.
        vet_title = partial(refuse_another_order, self.rules, order=[item.name for item in layout.items])
        tokens = Tokens(self.source, chunks or self.source.chunks(vet_title=vet_title), self._scanner())
        total = self._count(tokens, layout) if layout.counted else sys.maxsize
        record = flat_layout_of(layout, self.rules.inputs[0].name) if self.many else None
        totals = Totals(self.rules.limits) if self.rules.limits.sums and layout.counted else None
        self._following = lambda: self._cases_in(tokens.at_hand(), layout, total - done)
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
            yield [self._one_case(tokens, layout, done, totals)]
        if tokens.fill(1):
            message = f"expected the end of the file after {plural(total, 'case')}, found {brief(tokens.peek())}"
            raise tokens.error(tokens.index, f"{message} (layout {layout.text!r})")
        try:
            if totals:
                totals.finish()
        except InputError as error:
            raise tokens.error(tokens.index, error) from None

    def _scanner(self) -> "Scanner | None":
        if not (self.many and self.source.numeric and (self.source.size or 0) > SCANNED_BYTES):
            return None
        from perfectplay.formats.scanner import Scanner

        return Scanner()

    def _count(self, tokens: Tokens, layout: Layout) -> int:
        if not tokens.fill(1):
            raise self.source.error(1, f"expected T, the number of cases (layout {layout.text!r}), found nothing")
        try:
            total = integer(str(tokens.take(1)[0]), "T, the number of cases")
            for limit in self.rules.limits.each if CASES not in self.rules.arguments else ():
                if limit.key == CASES and not limit.span({}).holds(total):
                    raise InputError(limit.outside(f"T = {brief(total)}", {}))
        except InputError as error:
            raise tokens.error(0, error) from None
        if total < 0 or not tokens.could_hold(total):
            raise tokens.error(0, f"T is {brief(total)}, but the file cannot hold that many cases")
        return total

    def _cases_in(self, tokens: Tokens, layout: Layout, most: int) -> Iterator[Case]:
        for _ in range(most):
            known = dict(self.given)
            places: dict[str | None, Place] = {}
            for item in layout.items:
                if item.name not in places:
                    read_into(known, places, tokens, layout, item, 0)
            yield self.rules.complete(known)

    def _one_case(self, tokens: Tokens, layout: Layout, number: int, totals: Totals | None) -> Result:
        first, limits = tokens.index, self.rules.limits
        known = dict(self.given)
        places: dict[str | None, Place] = {}
        try:
            for item in layout.items:
                if item.name not in places:  # Else it was read with the first of its columns.
                    read_into(known, places, tokens, layout, item, number)
                if not item.lengths:  # Now, so that a length is not blamed on the list after it.
                    for limit in limits.each:
                        if limit.subject.text == item.name and not limit.is_summed:
                            limits.require_limit(limit, known)
            case = self.rules.complete(known)
            for limit in limits.each:
                if not (limit.low.names | limit.high.names) <= case.keys():  # The case alone cannot show it.
                    limits.require_limit(limit, known)
            if totals:
                totals.add(limits.layout.measure(case) | known)
            return self.one(case)
        except LineError:
            raise
        except InputError as error:
            place = places.get(error.name)
            raise tokens.error(place.token(error.index or 0) if place else first, error) from None
        except LimitError as error:
            raise self.located(error, tokens.line(first)) from None
