"""Which values each input takes, where the file does not say: the rules point to them.

The plain values are numbers from 0, and lists and strings that are not empty. Others join them on trial: `valid` must
let some in, and the rules must play those without a fault.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from string import ascii_lowercase, digits

from perfectplay.cases.order import values_of_size
from perfectplay.model.budget import Budget
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import HUGE, Domain, Span
from perfectplay.model.errors import PerfectPlayError, RulesError
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Argument, Case, Rules

LEAST_LETTERS, MOST_LETTERS = 3, 6
"""Without an ALPHABET, so many are gone through in order."""
TRIED_CASES, TRIED_SIZES = 2000, 40
WITNESSES = 12
"""A trial looks through the first numbers of small cases for the last number of valid ones."""
TRIAL_SECONDS = 1
PLAYED_MOVES = 60
"""A small case that is not over after so many moves is taken to go on for ever."""
_CYCLE = "a cycle"


def plain_domain(rules: Rules) -> Domain:
    if rules.alphabet:
        return Domain(letters=rules.alphabet)
    return Domain(letters=ascii_lowercase[:LEAST_LETTERS], more_letters=ascii_lowercase[LEAST_LETTERS:])


def domains_from_rules(
    rules: Rules, free: Sequence[Argument], given: Case, words: Sequence[str], layout: Layout | None
) -> dict[str, Domain]:
    """`words` are the strings that the rules mention."""
    trial = _Trial(rules, free, given)
    if not rules.alphabet and any(argument.shape.textual for argument in free):
        trial.choose_letters("".join(sorted(set("".join(words)))))
    if "valid" in rules.hooks:
        without_length = [item.name for item in layout.items if not item.lengths] if layout else []
        for argument in free:
            trial.admit_negatives(argument)
            if argument.name not in without_length:  # A file has no way to hold an empty one.
                trial.admit_empty(argument)
    return trial.domains


class _Trial:
    def __init__(self, rules: Rules, free: Sequence[Argument], given: Case) -> None:
        self.rules, self.free, self.given = rules, free, given
        self.domains = dict.fromkeys((argument.name for argument in free), plain_domain(rules))

    def choose_letters(self, mentioned: str) -> None:
        """Those that the rules mention, and at least one other if the rules can take it."""
        for pool in (ascii_lowercase, digits):
            others = "".join(letter for letter in pool if letter not in mentioned)
            wider = self._with_letters(mentioned, others)
            if others and _passes(partial(self._takes_letters, wider, set(others))):
                self.domains = wider
                return
        if mentioned:
            takes_them = _passes(partial(self._takes_letters, self._with_letters(mentioned, ""), set(mentioned)))
            self.domains = self._with_letters(mentioned, "" if takes_them else ascii_lowercase)

    def admit_negatives(self, argument: Argument) -> None:
        name, shape = argument.name, argument.shape
        wider = self.domains | {name: self.domains[name]._replace(numbers=Span(-HUGE))}

        def with_negatives_at(case: Case, number: int) -> Case:
            return case | {name: shape.map_numbers(case[name], lambda old: number if old < 0 else old)}

        def are_meant() -> bool:
            witnesses = self._witnesses(wider, lambda case: not shape.within(case[name], self.domains[name]))
            if any(not self._is_valid(with_negatives_at(case, -HUGE - 1)) for case in witnesses):
                return True  # `valid` sets them a limit, so its author has thought of them.
            # Else it may only have forgotten them. A heap of -1 plays like one of 0, or never runs out.
            games = [self._play_out(case) for case in witnesses]
            if None in games:
                return False
            zeros = [with_negatives_at(case, 0) for case in witnesses]
            games_at_zero = [self._play_out(case) if self._is_valid(case) else None for case in zeros]
            return games != games_at_zero and _has_a_cycle(games) <= _has_a_cycle(games_at_zero)

        if shape.leaf.is_number and _passes(are_meant):
            self.domains = wider

    def admit_empty(self, argument: Argument) -> None:
        name, shape = argument.name, argument.shape
        wider = self.domains | {name: self.domains[name]._replace(lengths=(Span(0),))}
        if shape.sizes(wider[name]) == shape.sizes(self.domains[name]):
            return

        def is_meant() -> bool:
            witnesses = self._witnesses(wider, lambda case: not shape.within(case[name], self.domains[name]))
            for case in witnesses:
                self._play_out(case)
            return bool(witnesses)

        if _passes(is_meant):
            self.domains = wider

    def _with_letters(self, mentioned: str, others: str) -> dict[str, Domain]:
        in_order = mentioned[: MOST_LETTERS - 1] if others else mentioned[:MOST_LETTERS]
        in_order += others[: max(1, LEAST_LETTERS - len(in_order))]
        letters = "".join(dict.fromkeys(in_order))
        more = "".join(letter for letter in dict.fromkeys(mentioned + others) if letter not in letters)
        return {name: domain._replace(letters=letters, more_letters=more) for name, domain in self.domains.items()}

    def _takes_letters(self, domains: dict[str, Domain], letters: set[str]) -> bool:
        def has_one(case: Case) -> bool:
            contents = Contents()
            for argument in self.free:
                argument.shape.collect(case[argument.name], contents)
            return not letters.isdisjoint(contents.letters)

        witnesses = self._witnesses(domains, has_one)
        for case in witnesses:
            self._play_out(case)
        return bool(witnesses)

    def _witnesses(self, domains: dict[str, Domain], is_new: Callable[[Case], bool]) -> list[Case]:
        """The smallest valid cases of the sort on trial."""
        names = [argument.name for argument in self.free]
        tried = chain.from_iterable(values_of_size(size, self.free, domains) for size in range(TRIED_SIZES))
        cases = (self.rules.complete(dict(zip(names, values, strict=True)) | self.given) for values in tried)
        return list(islice(filter(self._is_valid, filter(is_new, islice(cases, TRIED_CASES))), WITNESSES))

    def _is_valid(self, case: Case) -> bool:
        try:
            return Game(self.rules, case).valid(case)
        except RulesError:
            return False

    def _play_out(self, case: Case) -> list[object] | None:
        """What two games show, by the first move each time and by the last. None if one of them does not end."""
        game = Game(self.rules, case)
        shown: list[object] = []
        for pick in (0, -1):
            position, visited = game.start(case), set()
            while not isinstance(turn := game.turn(position), int) and position not in visited:
                visited.add(position)
                moves = list(islice(turn, PLAYED_MOVES))
                if PLAYED_MOVES in (len(moves), len(visited)):
                    return None
                shown.append((len(moves), moves[pick].gain))
                position = game.bounded(position.after(moves[pick]))
            shown.append(turn if isinstance(turn, int) else _CYCLE)
        return shown


def _has_a_cycle(games: Sequence[list[object] | None]) -> bool:
    return any(_CYCLE in shown for shown in games if shown)


def _passes(test: Callable[[], bool]) -> bool:
    """A fault or an endless loop in the rules fails the trial."""
    try:
        return Budget(seconds=TRIAL_SECONDS).run(test)
    except PerfectPlayError:
        return False
