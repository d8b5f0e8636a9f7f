"""Which cases a game has, and all of them in order."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from perfectplay.cases.hook import CasesHook
from perfectplay.model.domain import Domain
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.rules import Argument, Case, Rules

PATIENCE = 100_000
"""After so many candidates in a row that `valid` refuses, it is taken to allow no more."""
EMPTY_SIZES = 100
"""After so many sizes in a row without a candidate, there is taken to be none left."""
DEFAULT_LETTERS = 3
"""Without an ALPHABET, so many letters are gone through in order."""


class Cases:
    """The valid cases of a game, with the `given` inputs and parameters held fixed."""

    def __init__(self, rules: Rules, given: Mapping[str, Any]) -> None:
        self.rules = rules
        self.given = dict(given)
        self.free = [argument for argument in rules.arguments.values() if self._varies(argument)]
        self.hook = CasesHook(rules, self.given) if "cases" in rules.hooks and self.free else None
        self.from_shapes = self.hook is None or rules.expert is not None
        """Whether any value that `valid` lets in is a case. Else only the user's `cases` knows what makes one."""
        self.letters = _domain(rules).letters
        self.domains = {argument.name: _domain(rules) for argument in self.free}
        self.exhausted = False
        self.passed = -1
        """The largest size that `in_order` has gone right through."""
        self._game: Game | None = None
        for argument in self.free:
            if not self.hook and not argument.shape.derivable:
                raise InputError(
                    f"cannot make cases for {argument.name}, which is {argument.shape}. Annotate it as int, "
                    f"tuple[int, ...] or str, give it as {argument.name}=VALUE, or add cases(size) to {rules.name}."
                )

    def complete(self, values: Mapping[str, Any]) -> Case:
        """The whole case with these values for the free arguments."""
        return self.rules.complete({**values, **self.given})

    def valid(self, case: Case) -> bool:
        if "valid" not in self.rules.hooks:
            return True
        if self._game is None or not self._game.plays(case):
            self._game = Game(self.rules, case)
        return self._game.valid(case)

    def covers(self, case: Case) -> bool:
        """Whether each value is of the sort that cases are made of, whatever `valid` says."""
        return all(argument.shape.within(case[argument.name], self.domains[argument.name]) for argument in self.free)

    def candidates(self, size: int) -> Iterator[Case]:
        """The cases of one size, before `valid` is asked."""
        if self.hook:
            return self.hook.of_size(size)
        names = [argument.name for argument in self.free]
        blank = self.complete(dict.fromkeys(names))
        return (blank | dict(zip(names, values, strict=True)) for values in self._sharing(size, self.free))

    def of_size(self, size: int) -> Iterator[Case]:
        return filter(self.valid, self.candidates(size))

    def in_order(self) -> Iterator[tuple[int, Case]]:
        """Every valid case with its size, smallest first. If it ends `exhausted`, there is no other."""
        size = last_with_candidates = 0
        refused_in_a_row, has_begun = 0, False
        while size <= last_with_candidates + EMPTY_SIZES:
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
        self.exhausted = True

    def _varies(self, argument: Argument) -> bool:
        if argument.name in self.given:
            return False
        return argument.required or (argument in self.rules.inputs and argument.shape.derivable)

    def _sharing(self, size: int, arguments: Sequence[Argument]) -> Iterator[tuple[Any, ...]]:
        """Values for these arguments whose sizes add up to `size`."""
        if not arguments:
            if size == 0:
                yield ()
            return
        first, *others = arguments
        for own_size in range(size + 1) if others else [size]:
            for value in first.shape.of_size(own_size, self.domains[first.name]):
                for rest in self._sharing(size - own_size, others):
                    yield (value, *rest)


def _domain(rules: Rules) -> Domain:
    if rules.alphabet:
        return Domain(letters=rules.alphabet)
    return Domain(letters=ascii_lowercase[:DEFAULT_LETTERS], more_letters=ascii_lowercase[DEFAULT_LETTERS:])


def identity(case: Case) -> tuple[Any, ...]:
    """A case as a key."""
    return tuple(case.values())
