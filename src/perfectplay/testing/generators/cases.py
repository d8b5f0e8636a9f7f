"""Which cases a game has, and all of them in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from perfectplay.compiler.syntax.literals import literals_in
from perfectplay.formats.writer import looks_like_the_closing
from perfectplay.model.coverage import Literals
from perfectplay.model.domain import HUGE, Domain, Span
from perfectplay.model.errors import InputError, PerfectPlayError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.move import State
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.testing.generators.cases_hook import CasesHook
from perfectplay.testing.generators.domains import domains_from_rules, plain_domain
from perfectplay.testing.generators.space import Space

PATIENCE = 100_000
"""After this many candidates in a row that `valid` refuses, it is taken to allow no more."""
EMPTY_SIZES = 100
"""After this many sizes in a row without a candidate, there is taken to be none left."""
EMPTY_SIZES_IN_LIMITS = 3000
"""How many sizes in a row may have no candidate while the limits promise more."""
PLAYING_HOOKS = ("start", "moves", "outcome", "bound", "answer")


class Cases:
    """The valid cases of a game, with the `given` inputs and parameters held fixed.

    With a `layout`, they are to be written in it.
    """

    def __init__(self, rules: Rules, given: Mapping[str, Any], layout: Layout | None = None) -> None:
        self.rules, self.layout = rules, layout
        self.given = dict(given)
        self.free = [argument for argument in rules.arguments.values() if self._varies(argument)]
        self.hook = CasesHook(rules, self.given) if "cases" in rules.hooks and self.free else None
        self.from_shapes = self.hook is None or rules.expert is not None
        """Whether any value that `valid` lets in is a case. Else only the user's `cases` knows what makes one."""
        items = layout.items if layout else ()
        self._lone_strings = [item.name for item in items if item.shape.depth and not item.lengths]
        self.exhausted = False
        self.passed = -1
        """The largest size that `in_order` has gone right through."""
        self._game: Game | None = None
        for argument in self.free:
            if not self.hook and not argument.is_generated:
                raise InputError(
                    f"cannot make cases for {argument.name}, which is {argument.shape}. Set FORMAT = 2 and give "
                    f"its shape, give it as {argument.name}=VALUE, or add cases(size) to {rules.name}."
                )

    @cached_property
    def held(self) -> Case:
        """The values of the arguments that do not vary."""
        held = (argument for argument in self.rules.arguments.values() if argument not in self.free)
        return {argument.name: self.given.get(argument.name, argument.default) for argument in held}

    @cached_property
    def literals(self) -> Literals:
        return self._literals_in(PLAYING_HOOKS)

    @cached_property
    def limit_literals(self) -> Literals:
        literals = self._literals_in(["valid"])
        ends = [end for limit in self.rules.limits.each for end in (limit.low, limit.high)]
        numbers = {*literals.numbers, *(end.value({}) for end in ends if not end.names)}
        return literals._replace(numbers=tuple(sorted(numbers)))

    @cached_property
    def domains(self) -> dict[str, Domain]:
        if self.hook:  # It knows the inputs better than a trial would.
            return {argument.name: plain_domain(self.rules, argument.name) for argument in self.free}
        literals = self.literals._replace(texts=self.literals.texts + self.limit_literals.texts)
        return domains_from_rules(self.rules, self.free, self.held, literals, self.layout)

    @cached_property
    def space(self) -> Space:
        return Space(self.rules, self.free, self.held, self.domains)

    @property
    def letters(self) -> str:
        letters = "".join(argument.shape.letters(self.domains[argument.name]) for argument in self.free)
        return "".join(dict.fromkeys(letters))

    def sharing(self, case: Case) -> "Cases":
        """Returns the cases that can stand in one file with this one, as they have the same shared values."""
        shared = {name: case[name] for name in (self.layout.shared if self.layout else ()) if name in case}
        if not shared:
            return self
        others = Cases(self.rules, self.given | shared, self.layout)
        others.domains = self.domains
        return others

    def complete(self, values: Mapping[str, Any]) -> Case:
        """The whole case with these values for the free arguments."""
        return self.rules.complete({**values, **self.given})

    def valid(self, case: Case, asks_hook: bool = True) -> bool:
        """Whether the judge may give this case. Unless it `asks_hook`, it leaves out the `valid` of the rules."""
        if self._lone_strings and any(case[name] == "" for name in self._lone_strings):
            return False  # A file has no way to hold it.
        is_allowed = self._is_allowed(case) if asks_hook else self.rules.limits.allow(case)
        return is_allowed and not (
            self.layout and self.layout.closing and looks_like_the_closing(self.layout, case, self.rules.limits)
        )

    def _is_allowed(self, case: Case) -> bool:
        if not self.rules.restricts_inputs:
            return True
        if self._game is None or not self._game.plays(case):
            self._game = Game(self.rules, case)
        try:
            return self._game.valid(case)
        except RulesError:
            plain = dict.fromkeys(self.domains, Domain())
            if self.rules.limits.apply or self.hook or self._is_within(case, plain):
                raise
            return False  # Its author did not expect a negative number or an empty list.

    def covers(self, case: Case) -> bool:
        """Whether each value is of the sort that cases are made of, whatever `valid` says."""
        if self.rules.limits.apply:
            return self._is_within(case, self._loosest) and self.space.holds_lengths(case)
        return self._is_within(case, self.domains)

    def starting_in(self, state: State, case: Case) -> Case | None:
        """The valid case with these parameters whose game starts in the state, if its first fields are one."""
        game, other = Game(self.rules, case), dict(case)
        try:
            for argument, value in zip(self.rules.inputs, game.fields(state), strict=False):
                other[argument.name] = argument.shape.conform(value, argument.name)
            if (
                self.rules.global_state
                or other | self.given != other
                or not self.covers(other)
                or not self.valid(other)
            ):
                return None
            return other if game.start(other).state == state else None
        except (PerfectPlayError, TypeError):
            return None

    def candidates(self, size: int) -> Iterator[Case]:
        """The cases of one size, before `valid` is asked."""
        return self.hook.of_size(size) if self.hook else self.space.of_size(size)

    def of_size(self, size: int) -> Iterator[Case]:
        return filter(self.valid, self.candidates(size))

    @property
    def first_size(self) -> int:
        return 0 if self.hook else max(0, self.space.sizes.low - EMPTY_SIZES // 2)

    def in_order(self) -> Iterator[tuple[int, Case]]:
        """Yields every valid case with its size, smallest first. If it ends `exhausted`, there is no other."""
        size = last_with_candidates = self.first_size
        promised = self.space.sizes.high if self.rules.limits.apply and not self.hook else 0
        refused_in_a_row, has_begun = 0, False
        while size <= last_with_candidates + (EMPTY_SIZES_IN_LIMITS if size <= promised else EMPTY_SIZES):
            for case in self.candidates(size):
                last_with_candidates = size
                if self.valid(case):
                    refused_in_a_row, has_begun = 0, True
                    yield size, case
                else:
                    refused_in_a_row += 1
                    if has_begun and refused_in_a_row > PATIENCE:
                        return
            self.passed = size
            size += 1
        self.exhausted = size > promised

    def at_places(self, places: Sequence[int]) -> list[Case]:
        """The cases that have these rising places in the order, as far as there are any."""
        smallest = [case for _, case in islice(self.in_order(), places[-1] + 1)]
        return [smallest[place] for place in places if place < len(smallest)]

    @cached_property
    def _loosest(self) -> dict[str, Domain]:
        """Domains that leave to the limits whatever those can judge."""
        limited = self.rules.limits.subjects
        return {
            name: Domain(Span(-HUGE) if name in limited else domain.numbers, lengths=(Span(0),) * 3, vertices=HUGE)
            for name, domain in self.domains.items()
        }

    def _is_within(self, case: Case, domains: Mapping[str, Domain]) -> bool:
        return all(argument.shape.within(case[argument.name], domains[argument.name]) for argument in self.free)

    def _literals_in(self, names: Iterable[str]) -> Literals:
        return literals_in([self.rules.hooks[name] for name in names if name in self.rules.hooks], self.held)

    def _varies(self, argument: Argument) -> bool:
        is_free_input = argument in self.rules.inputs and argument.is_generated and not argument.is_varied
        return argument.name not in self.given and (argument.required or is_free_input)


def identity(case: Case) -> tuple[Any, ...]:
    return tuple(case.values())
