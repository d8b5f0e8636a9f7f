"""table: the answers over ranges of inputs, or over all small cases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, islice
from typing import Any

from perfectplay.api.describe import GameLike, find_rules
from perfectplay.api.options import Options, OptionsLike, as_options
from perfectplay.cases.source import Cases, size_of
from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.notation.ranges import Ranges, points
from perfectplay.search.sweep import Sweep, can_sweep
from perfectplay.solving.answers import Answers
from perfectplay.solving.period import Period, find_period

LISTED_CASES = 1000
"""Without the option `size`, sizes are added until there are this many cases."""
MOST_CASES = 2_000_000
DEFAULT_RANGES = {1: range(100), 2: range(20)}


@dataclass(frozen=True)
class Table:
    axes: dict[str, range]
    """Each range, under the name of what it varies. Empty where cases were listed by size."""
    holds: str
    """What the answers are: "winner", "score", "moves" or "grundy"."""
    method: str
    bounded: bool
    counts: dict[Answer, int]
    answers: Sequence[Answer | None] = field(repr=False)
    """In order, the last axis fastest; None where `valid` refuses. Empty with the option `count`."""
    period: Period | None
    size: int | None
    """The largest size of the cases, where they were listed by size."""
    _cases: Iterable[Case] = field(repr=False)

    def rows(self) -> Iterator[tuple[Case, Answer]]:
        """Each valid case with its answer."""
        return ((case, answer) for case, answer in zip(self._cases, self.answers, strict=False) if answer is not None)

    def losing(self, most: int | None = None) -> list[Case]:
        """The cases that P1 loses, smallest first."""
        from heapq import nsmallest

        lost = {"winner": "P2", "grundy": 0, "moves": 0}.get(self.holds)
        cases = (case for case, answer in self.rows() if (int(answer) < 0 if lost is None else answer == lost))
        return nsmallest(most or len(self.answers), cases, key=size_of)


def table(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Table:
    """Answers for every combination of the `range`s among the inputs and parameters, inside lists too.

    Inputs that are left out run through small values.
    """
    rules, options = find_rules(game), as_options(options)
    ranges = Ranges.given(rules, inputs, parameters)
    free = [a for a in rules.arguments.values() if a.name not in ranges.template and a.required]
    if all(argument.kind.name in ("int", "any") for argument in free) and not (free and "cases" in rules.hooks):
        default = range(options.size + 1) if options.size else DEFAULT_RANGES.get(len(free + ranges.spans), range(10))
        ranges = Ranges(rules, ranges.template | {argument.name: default for argument in free})
        if not ranges.spans and rules.inputs and "cases" not in rules.hooks:
            raise InputError(f"a table needs a range, such as {rules.inputs[0].name}=0..99. For one input, use solve.")
        free = []
    answers = Answers(rules, options)
    return answers.budget.run(lambda: _table(answers, ranges, by_size=bool(free) or not ranges.spans))


def _table(answers: Answers, ranges: Ranges, by_size: bool) -> Table:
    rules, options = answers.rules, answers.options
    cases: Iterable[Case] = ranges
    size = None
    if by_size:
        cases, size = _small_cases(rules, ranges, options)
    methods: set[str] = set()
    spans = None if by_size else _input_spans(answers, ranges)
    if spans and options.compile:
        kept, counts = _compiled(answers, ranges, spans)
    else:
        cells = (spans and _swept(answers, ranges, spans)) or _cells(answers, cases, methods)
        kept = [] if options.count else list(cells)
        counts = Counter(cells if options.count else kept)
    holds = "grundy" if options.grundy else "winner" if rules.asks_winner else rules.ask
    axes = {} if by_size else dict(zip(ranges.names, ranges.spans, strict=True))
    order = ["P1", "P2"] + ["draw"] * ("draw" in counts) if holds == "winner" else sorted(counts.keys() - {None})
    return Table(
        axes=axes,
        holds=holds,
        method="formula" if methods == {"formula"} else "search",
        bounded=methods != {"formula"} and "bound" in rules.hooks,
        counts={answer: counts.get(answer, 0) for answer in order},
        answers=kept,
        period=_period(kept, *axes.values()) if len(axes) == 1 else None,
        size=size,
        _cases=cases,
    )


def _cells(answers: Answers, cases: Iterable[Case], methods: set[str]) -> Iterator[Answer | None]:
    for case in cases:
        if answers.game(case).valid(case):
            yield answers.answer(case)
            methods.add(answers.method)
        else:
            yield None


def _input_spans(answers: Answers, ranges: Ranges) -> list[range] | None:
    """A range for each input, if the table is one game's integer inputs and search must fill it."""
    rules, options, first = answers.rules, answers.options, next(iter(ranges))
    names = [argument.name for argument in rules.inputs]
    formula = "formula" in rules.hooks and not options.search and (rules.expert or not options.grundy)
    if formula or rules.ask == "moves" or not set(ranges.names) <= set(names):
        return None
    if not all(isinstance(first[name], int) for name in names):
        return None
    return [ranges.template[name] if name in ranges.names else range(first[name], first[name] + 1) for name in names]


def _swept(answers: Answers, ranges: Ranges, spans: list[range]) -> Iterator[Answer | None] | None:
    game = answers.game(next(iter(ranges)))
    if answers.options.grundy or not can_sweep(game):
        return None
    states: Iterable[tuple[int, ...] | None] = points(spans)
    if "valid" in game.rules.hooks:
        states = (state if game.call("valid", state) else None for state in points(spans))
    sweep = Sweep(answers.solver(game))
    answers.budget.count = lambda: sweep.cells + sweep.solver.positions
    return map(lru_cache(1024)(lambda value: None if value is None else game.answer(value)), sweep.values(states))


def _compiled(answers: Answers, ranges: Ranges, spans: list[range]) -> tuple[list[Answer | None], Counter[Any]]:
    import numpy as np

    game, options = answers.game(next(iter(ranges))), answers.options
    solver: Any = answers.solver(game)
    from perfectplay.search.compiled.table import blocks

    kept: list[Answer | None] = []
    counts: Counter[Any] = Counter()
    for values, valid in blocks(solver, spans, options.grundy):
        distinct, often = np.unique(values, return_counts=True)
        said = distinct.tolist() if options.grundy else list(map(game.answer, distinct.tolist()))
        for answer, times in zip(said, often.tolist(), strict=True):
            counts[answer] += times
        if not options.count:
            cells = np.full(len(values if valid is None else valid), None, object)
            cells[slice(None) if valid is None else valid] = np.array(said, object)[np.searchsorted(distinct, values)]
            kept += cells.tolist()
    return kept, counts


def _period(answers: Sequence[Answer | None], span: range) -> Period | None:
    if span.step != 1 or len(answers) > 10**7 or all(answer is None for answer in answers):
        return None
    return find_period(answers, span.start)


def _small_cases(rules: Rules, ranges: Ranges, options: Options) -> tuple[list[Case], int]:
    sources = [Cases(rules, given) for given in ranges.partial()]
    cases: list[Case] = []
    tried = reached = 0
    for size in range(options.size + 1) if options.size else count():
        needed = options.size or not cases
        room = (MOST_CASES if needed else 50 * LISTED_CASES) - tried
        candidates = list(islice(((source, case) for source in sources for case in source.candidates(size)), room))
        tried += len(candidates)
        if len(candidates) == room:
            if not needed:
                break
            advice = (
                "Lower --size, or give ranges"
                if cases
                else "None before them is valid: give ranges, or add cases(size)"
            )
            raise InputError(
                f"there are over {MOST_CASES:,} inputs up to size {size}, too many to go through. {advice}."
            )
        cases += [case for source, case in candidates if source.valid(case)]
        reached = size if candidates else reached
        if not options.size and (len(cases) >= LISTED_CASES or size > reached + 30):
            break
    return cases, options.size or reached
