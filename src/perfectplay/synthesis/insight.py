"""What is known of a game for which no formula was found: facts, the best near miss, and commands to run next."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, zip_longest
from random import Random
from typing import Any, NamedTuple

from perfectplay.formats.display import case_tokens, command_line
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.findings import Fact, NearMiss
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.model.wording import plural
from perfectplay.synthesis.expr import LIST, STRING
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.items import lengths_of, spare_names, with_values
from perfectplay.synthesis.methods.parts import PART_WORK, agreeing_sums, ways_to_split
from perfectplay.synthesis.near_miss import near_miss_of
from perfectplay.synthesis.symmetry import Symmetry, borne_out, changes_of_value, rearrangements
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.game_lengths import equally_long_inputs

SECONDS = 0.5
"""The time for each kind of fact, and for trying each family of inputs."""
LISTED_PARTS = 24
PAIRS = 300
"""How many inputs a symmetry is tried on before it is shown."""
FEWEST_MEMBERS, MOST_MEMBERS = 6, 100
"""How many members of a family of inputs are worth showing."""


class Insight(NamedTuple):
    facts: tuple[Fact, ...] = ()
    near_miss: NearMiss | None = None
    next: tuple[str, ...] = ()


def insight_into(search: FormulaSearch) -> Insight:
    if not search.fitted:
        return Insight()
    search.report("collecting what is known")
    near_miss = near_miss_of(search)
    # Where a rule fails only on rare inputs, so could any fact.
    facts, tables_of_parts = ((), []) if search.outrun else _facts(search)
    origin = search.cases.rules.origin
    if not origin:
        return Insight(facts, near_miss)
    commands = [*tables_of_parts, *_commands(search, near_miss)]
    return Insight(facts, near_miss, tuple(command_line([name, origin, *words]) for name, *words in commands))


def _facts(search: FormulaSearch) -> tuple[tuple[Fact, ...], list[list[str]]]:
    """Returns the facts, and any command that gives more of one part's Grundy values."""
    solved = _rare_first(search)
    sums, tables_of_parts = _parts(search, solved)
    facts = (*_symmetries(search, solved), *sums, *_equal_lengths(search))
    if search.rules_confidence.gaps:
        facts = tuple(Fact(fact.words, f"{fact.known_by}, which leave the gaps") for fact in facts)
    return facts, tables_of_parts


def _rare_first(search: FormulaSearch) -> list[Solved]:
    """Shuffles all the solved inputs, large ones too. Those that were aimed at rare cases of the rules come early."""
    order = Random(search.seed).sample(range(len(search.solved)), len(search.solved))
    aimed, others = ([at for at in order if search.evidence.is_aimed(at) == wanted] for wanted in (True, False))
    return [search.solved[at] for pair in zip_longest(aimed, others) for at in pair if at is not None]


def _symmetries(search: FormulaSearch, solved: list[Solved]) -> Iterator[Fact]:
    cases = search.cases

    def fits_the_evidence(symmetry: Symmetry) -> bool:
        answers: dict[object, Answer] = {}
        key = symmetry.key
        return not key or all(answers.setdefault(key(case), answer) == answer for case, answer in solved)

    groups = chain(rearrangements(cases, search.samples[0]), changes_of_value(cases) if cases.from_shapes else ())
    candidates = (filter(fits_the_evidence, group) for group in groups)
    rng, deadline = Random(search.seed), time.monotonic() + 2 * SECONDS
    for symmetry, pairs in borne_out(candidates, solved, cases, search.brute_force, rng, deadline, PAIRS):
        yield Fact(symmetry.words, f"tested on {plural(len(pairs), 'pair')} of inputs")


def _parts(search: FormulaSearch, solved: list[Solved]) -> tuple[list[Fact], list[list[str]]]:
    """Returns any fact that the game is a sum, and any command that gives more of one part's Grundy values."""
    rules, deadline = search.cases.rules, time.monotonic() + SECONDS
    ways = () if rules.no_grundy or not rules.asks_value else ways_to_split(search)
    for items in ways:
        if len(items.names) == 1 and (count := agreeing_sums(search, items, solved, deadline)):
            break
    else:
        return [], []
    [name], [source] = items.names, items.sources
    part, text = f"item {name}", f"[{name}]"
    if isinstance(letters := items.values_for([(2,)])[source], str):
        part, text = f"run of {name} letters {letters[0]!r}", f"{json.dumps(letters[0])}*{name}"
        if letters[0] != letters[1]:
            part, text = f"stretch of {name} alternating letters", f"({json.dumps(letters)}*{name})[:{name}]"
    least = min(item[0] for case in search.samples[0] for item in items.of(case))
    family = _Family(search, source, text, name, lambda size: items.values_for([(size,)])[source])
    values = family.answers(least, grundy=True)
    words = (
        f"The game is a sum: each {part} in {source} is a game of its own, and P1 wins exactly when the xor of their "
        "Grundy values is not 0."
    )
    if len(values) >= FEWEST_MEMBERS:
        given = f"With {' '.join(family.others)}, from" if family.others else "From"
        words += f" {given} {name}={least} on, those are {' '.join(map(str, [*values.values()][:LISTED_PARTS]))}."
    fact = Fact(words, f"tested on {plural(count, 'input')} of several parts")
    command = family.table(values, grundy=True)
    return [fact], [command] if command else []


def _equal_lengths(search: FormulaSearch) -> Iterator[Fact]:
    if count := equally_long_inputs(search.brute_force, search.samples[0], SECONDS):
        words = "Every game from one input has the same number of moves, whatever is played."
        yield Fact(words, f"every game from {plural(count, 'small input')}")


def _commands(search: FormulaSearch, near_miss: NearMiss | None) -> Iterator[list[str]]:
    cases, rules, grundy = search.cases, search.cases.rules, search.brute_force.grundy
    if near_miss:
        yield ["solve", *case_tokens(rules, near_miss.unexplained[0].inputs), "--search", "--moves"]
    if search.evidence.numbers_only and len(cases.free) <= 2:
        yield ["table", *case_tokens(rules, cases.given), *(["--grundy"] if grundy else [])]
    tables = (family.table(family.answers(1, grundy), grundy) for family in _plain_families(search))
    if command := next(filter(None, tables), None):
        yield command


class _Family(NamedTuple):
    """The inputs in which the expression `text` of the number `size` gives one argument, as `member` does."""

    search: FormulaSearch
    argument: str
    text: str
    size: str
    member: Callable[[int], Any]

    @property
    def others(self) -> list[str]:
        """The values of the other arguments, without lengths and defaults."""
        cases, example = self.search.cases, self.search.samples[0][0]
        skipped = {self.argument, *lengths_of([self.argument], cases), *(cases.held.keys() - cases.given.keys())}
        return [f"{one}={cases.rules.arguments[one].write(example[one])}" for one in example if one not in skipped]

    def answers(self, least: int, grundy: bool) -> dict[int, Answer]:
        """Solves the members from this size up, as far as a short search gets."""
        outer, found = self.search.brute_force, dict[int, Answer]()
        if not self.search.cases.from_shapes:  # Only the file's `cases` knows what is an input.
            return found
        brute_force = BruteForce(outer.rules, outer.command_budget, compiled=False, grundy=grundy)

        def solve() -> None:
            for size in range(least, least + MOST_MEMBERS):
                if (answer := brute_force.answer(self._case(size), PART_WORK * max(size, 1))) is None:
                    return
                found[size] = answer

        with suppress(PerfectPlayError):
            brute_force.until(time.monotonic() + SECONDS, solve)
        return found

    def table(self, solved: Iterable[int], grundy: bool) -> list[str] | None:
        """Returns the command for the valid members among these, unless they are too few."""
        sizes = [size for size in solved if self.search.cases.valid(self._case(size))]
        if len(sizes) < FEWEST_MEMBERS:
            return None
        return [
            "table",
            "--family",
            f"{self.argument}={self.text}",
            f"{self.size}={sizes[0]}..{sizes[-1]}",
            *self.others,
            *(["--grundy"] if grundy else []),
        ]

    def _case(self, size: int) -> Case:
        return with_values(self.search.samples[0][0], {self.argument: self.member(size)}, self.search.cases)


def _plain_families(search: FormulaSearch) -> Iterator[_Family]:
    [n], period = spare_names(1, search.cases, "n"), "".join(search.vocabulary.letters[:2])
    for argument in search.cases.free:
        family = partial(_Family, search, argument.name)
        if argument.shape.grammar_type == STRING and period:
            yield family(f"{json.dumps(period)}*{n}", n, lambda size: period * size)
        elif argument.shape.grammar_type == LIST:
            yield family(f"range(1,{n}+1)", n, lambda size: tuple(range(1, size + 1)))
            yield family(f"[1]*{n}", n, lambda size: (1,) * size)
