"""Reading a judge's file: cases one after another in a layout, whatever the line ends."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from perfectplay.formats.backlog import Backlog
from perfectplay.formats.headers import refuse_another_order
from perfectplay.formats.input_stream import Chunk, InputStream
from perfectplay.formats.items import Places, read_item
from perfectplay.formats.tokens import Tokens
from perfectplay.model.errors import InputError, LimitError, LineError
from perfectplay.model.layout import Item, Layout, Scope, first_columns
from perfectplay.model.limits import CASES, Totals
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.numerals import integer

Result = TypeVar("Result")


class ManyCases(Protocol[Result]):
    """A quicker reader, which answers many cases at once."""

    @property
    def is_due(self) -> bool: ...

    def take(self, backlog: Backlog, known: Mapping[str, Any], most: int, totals: Totals | None) -> list[Result]: ...


class Reader(Generic[Result]):
    """Hands each case to `one`, or many at once to `many`, and yields their results in blocks.

    `many` stops at whatever is not plainly right. `one` then gets that case, so every error is worded in one place.
    """

    def __init__(
        self,
        rules: Rules,
        source: InputStream,
        given: Mapping[str, Any],
        one: Callable[[Case], Result],
        many: ManyCases[Result] | None = None,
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


class _Head(NamedTuple):
    """What a file holds before its cases."""

    known: Scope
    places: Places
    cases: int


class LayoutReader(Reader[Result]):
    def read(self, layout: Layout, chunks: Iterator[Chunk] | None = None) -> Iterator[list[Result]]:
        if twice := layout.names & self.given.keys():
            raise InputError(f"{min(twice)} is read from the file (layout {layout.text!r}): do not give it as well")
        self.rules.complete({**dict.fromkeys(layout.names), **self.given})  # Raises for what neither has.
        vet_title = partial(refuse_another_order, self.rules, order=[item.name for item in layout.items])
        backlog = Backlog(chunks or self.source.chunks(vet_title=vet_title))
        tokens = Tokens(self.source, backlog)
        head = self._head(tokens, layout)
        totals = Totals(self.rules.limits) if self.rules.limits.sums and layout.has_many_cases else None
        self._following = lambda: self._cases_in(tokens.at_hand(), layout, head.known, head.cases - done)
        done = 0
        while done < head.cases:
            if done:  # Till then, an error may have to name a line of the head.
                tokens.keep_from = tokens.index
            is_due = self.many and self.many.is_due and tokens.give_back(backlog)
            if results := is_due and self.many and self.many.take(backlog, head.known, head.cases - done, totals):
                tokens.pass_over(backlog.line)
                done += len(results)
                yield results
                continue
            if self._is_past_the_cases(tokens, layout, done, head.cases):
                break
            done += 1
            yield [self._one_case(tokens, layout, head, done, totals)]
        if tokens.fill(1):
            last = brief(" ".join(layout.closing)) if layout.closing else plural(done, "case")
            message = f"expected the end of the file after {last}, found {brief(tokens.peek())}"
            raise tokens.error(tokens.index, f"{message} (layout {layout.text!r})")
        try:
            if totals:
                totals.finish()
            if layout.has_many_cases and not layout.counted:
                self._require_count(done)
        except InputError as error:
            raise tokens.error(tokens.index, error) from None

    def _is_past_the_cases(self, tokens: Tokens, layout: Layout, done: int, count: int) -> bool:
        """Whether the file has no further case. The closing text is taken, and an early end is an error."""
        if layout.closing and tokens.start_with(layout.closing):
            tokens.take(len(layout.closing))
            return True
        if tokens.fill(1):
            return False
        if layout.counted or layout.closing:
            why = f"but T is {count}" if layout.counted else f"without its closing {brief(' '.join(layout.closing))}"
            raise tokens.error(tokens.index, f"the file ends after {plural(done, 'case')}, {why}")
        return True

    def _head(self, tokens: Tokens, layout: Layout) -> _Head:
        known, places, count = dict(self.given), Places(), sys.maxsize
        with self._naming_lines(tokens, places):
            for item in first_columns(layout.head):
                if item.counts_cases:
                    count = self._count(tokens, layout)
                else:
                    self._read(known, places, tokens, layout, item, 1)
        return _Head(known, places, count)

    def _count(self, tokens: Tokens, layout: Layout) -> int:
        at = tokens.index
        if not tokens.fill(1):
            raise tokens.error(at, f"expected T, the number of cases (layout {layout.text!r}), found nothing")
        try:
            total = integer(str(tokens.take(1)[0]), "T, the number of cases")
            self._require_count(total)
        except InputError as error:
            raise tokens.error(at, error) from None
        if total < 0 or not tokens.could_hold(total):
            raise tokens.error(at, f"T is {brief(total)}, but the file cannot hold that many cases")
        return total

    def _require_count(self, total: int) -> None:
        for limit in self.rules.limits.each if CASES not in self.rules.arguments else ():
            if limit.key == CASES and not limit.span({}).holds(total):
                raise InputError(limit.outside(f"T = {brief(total)}", {}))

    def _cases_in(self, tokens: Tokens, layout: Layout, shared: Scope, most: int) -> Iterator[Case]:
        for _ in range(most):
            if layout.closing and tokens.start_with(layout.closing):
                return
            known = dict(shared)
            for item in first_columns(layout.body):
                read_item(known, {}, tokens, layout, item, 0)
            yield self.rules.complete(known)

    def _one_case(self, tokens: Tokens, layout: Layout, head: _Head, number: int, totals: Totals | None) -> Result:
        limits, known = self.rules.limits, dict(head.known)
        places = dict(head.places) if number == 1 else Places()
        with self._naming_lines(tokens, places):
            for item in first_columns(layout.body):
                self._read(known, places, tokens, layout, item, number)
            case = self.rules.complete(known)
            for limit in limits.each:
                is_hidden = not (limit.low.names | limit.high.names) <= case.keys()  # The case alone cannot show it.
                if is_hidden and (number == 1 or not limit.names <= head.known.keys()):
                    limits.require_limit(limit, known)
            if totals:
                totals.add(limits.measure(case) | known)
            return self.one(case)

    def _read(self, known: Scope, places: Places, tokens: Tokens, layout: Layout, item: Item, number: int) -> None:
        read_item(known, places, tokens, layout, item, number)
        if not item.lengths:  # Now, so that a length is not blamed on the list after it.
            for limit in self.rules.limits.each:
                if limit.subject.text == item.name and not limit.is_summed:
                    self.rules.limits.require_limit(limit, known)

    @contextmanager
    def _naming_lines(self, tokens: Tokens, places: Places) -> Iterator[None]:
        """Adds to an error the line of the value that it names, or else the line where reading began."""
        first = tokens.index
        try:
            yield
        except LineError:
            raise
        except InputError as error:
            place = places.get(error.name)
            raise tokens.error(place.token(error.index or 0) if place else first, error) from None
        except LimitError as error:
            raise self.located(error, tokens.line(first)) from None
