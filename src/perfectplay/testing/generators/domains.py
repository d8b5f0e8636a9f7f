"""Which values each input takes, where the file does not say: the rules point to them.

The plain values are numbers from 0, and lists and strings that are not empty. Others join them on trial:
`valid` must let some in, and the rules must play those without a fault.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product
from random import Random
from string import ascii_lowercase, digits

from perfectplay.model.coverage import Literals
from perfectplay.model.domain import HUGE, Domain, Scale, Span
from perfectplay.model.errors import RulesError
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.limits import letters_in
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.testing.generators.conditions import words_for
from perfectplay.testing.generators.playout import passes, play_out
from perfectplay.testing.generators.space import Space

LEAST_LETTERS, MOST_LETTERS = 3, 6
"""The fewest and the most letters that are gone through in order, where there is no ALPHABET."""
ORDERED_CASES, ORDERED_SIZES, RANDOM_CASES = 2000, 40, 1500
"""What a trial looks through for witnesses: valid cases of the sort on trial."""
PLAYED_WITNESSES = 12
LETTER_WITNESSES = 100
LEAST_LETTER_WITNESSES = 8
Domains = dict[str, Domain]


def plain_domain(rules: Rules, name: str) -> Domain:
    if letters := rules.alphabet_of(name):
        return Domain(letters=letters)
    return Domain(letters=ascii_lowercase[:LEAST_LETTERS], more_letters=ascii_lowercase[LEAST_LETTERS:])


def domains_from_rules(
    rules: Rules, free: Sequence[Argument], held: Case, literals: Literals, layout: Layout | None
) -> Domains:
    trial = _Trial(rules, free, held)
    if "valid" in rules.hooks:
        trial.choose_words()
    if trial.without_alphabet:
        trial.choose_letters("".join(sorted(set("".join(literals.texts)))))
    if "valid" not in rules.hooks:
        return trial.domains
    limited = [limit.subject.text for limit in rules.limits.each if not limit.is_summed]
    without_length = [item.name for item in layout.items if not item.lengths] if layout else []
    for argument in free:
        if argument.shape.has_free_numbers and argument.name not in limited:
            trial.admit_negatives(argument, literals.numbers)
        # Limits say for themselves what may be empty, and a file cannot hold an empty value without its length.
        if not rules.limits.apply and argument.name not in without_length:
            trial.admit_empty(argument)
        if argument.shape.letters(trial.domains[argument.name]) and not trial.domains[argument.name].words:
            passes(partial(trial.learn_letters, argument))
    return trial.domains


class _Trial:
    def __init__(self, rules: Rules, free: Sequence[Argument], held: Case) -> None:
        self.rules, self.free, self.held = rules, free, held
        self.domains = {argument.name: plain_domain(rules, argument.name) for argument in free}
        self.without_alphabet = [one for one in free if one.shape.letters(Domain()) and one.name not in rules.alphabets]

    def choose_words(self) -> None:
        """Keeps each string to the texts that `valid` compares it with, if no other text will do."""
        strings = [one.name for one in self.free if one.shape.depth and not one.shape.dimensions]
        words = {name: found for name in strings if (found := words_for(self.rules, name))}
        narrow = self.domains | {name: self.domains[name]._replace(words=found) for name, found in words.items()}
        witnesses = self._witnesses(narrow, bool, LETTER_WITNESSES) if words else []
        for name, found in words.items():
            others = {letter * length for letter in self.domains[name].letters for length in (1, *map(len, found))}
            changed = (case | {name: other} for case in witnesses for other in others.difference(found))
            if witnesses and not any(map(self._is_valid, changed)):
                self.domains[name] = narrow[name]
        self.without_alphabet = [one for one in self.without_alphabet if not self.domains[one.name].words]

    def choose_letters(self, mentioned: str) -> None:
        """Chooses the letters that the rules mention, and at least one other if the rules can take it."""
        for pool in (ascii_lowercase, digits):
            others = "".join(letter for letter in pool if letter not in mentioned)
            wider = self._with_letters(mentioned, others)
            if others and passes(partial(self._takes_letters, wider, others)):
                self.domains = wider
                return
        if mentioned:
            takes_them = passes(partial(self._takes_letters, self._with_letters(mentioned, ""), mentioned))
            self.domains = self._with_letters(mentioned, "" if takes_them else ascii_lowercase)

    def learn_letters(self, argument: Argument) -> bool:
        """See which letters the valid cases have, so that random ones are more often valid."""
        name, domain = argument.name, self.domains[argument.name]
        texts = [letters_in(case[name]) for case in self._witnesses(self.domains, bool, LETTER_WITNESSES)]
        if len(texts) < LEAST_LETTER_WITNESSES:
            return False
        usual = "".join(letter for letter in domain.letters if any(letter in text for text in texts))
        single = "".join(letter for letter in usual if all(text.count(letter) == 1 for text in texts))
        self.domains[name] = domain._replace(
            usual_letters=usual if usual != domain.letters else "", single_letters=single
        )
        return True

    def admit_negatives(self, argument: Argument, constants: Sequence[int]) -> None:
        name, shape = argument.name, argument.shape
        wider = self.domains | {name: self.domains[name]._replace(numbers=Span(-HUGE))}

        def with_negatives_at(case: Case, number: int) -> Case:
            return case | {name: shape.map_numbers(case[name], lambda old: number if old < 0 else old)}

        def are_meant() -> bool:
            witnesses = self._witnesses(wider, lambda case: with_negatives_at(case, 0) != case)
            if any(not self._is_valid(with_negatives_at(case, -HUGE - 1)) for case in witnesses):
                return True  # `valid` sets them a limit, so its author has thought of them.
            # Else it may only have forgotten them. A heap of -1 plays like one of 0, or never runs out.
            differs = False
            for case in witnesses:
                zeroed = with_negatives_at(case, 0)
                game = play_out(self.rules, case)
                game_at_zero = play_out(self.rules, zeroed) if self._is_valid(zeroed) else None
                if game is None or (game.has_cycle and not (game_at_zero and game_at_zero.has_cycle)):
                    return False
                differs = differs or game_at_zero is None or game.shown != game_at_zero.shown
            # Or the rules tell them apart only past a negative constant.
            return differs or any(
                self._plays_unlike_zero(with_negatives_at(case, number), with_negatives_at(case, 0))
                for constant in constants
                if constant < 0
                for number, case in product((constant, constant - 1), witnesses)
            )

        if passes(are_meant):
            self.domains = wider

    def admit_empty(self, argument: Argument) -> None:
        name, shape = argument.name, argument.shape
        wider = self.domains | {name: self.domains[name]._replace(lengths=(Span(0),))}
        can_be_empty = shape.sizes(wider[name]) != shape.sizes(self.domains[name])
        if can_be_empty and passes(lambda: self._are_played(self._witnesses(wider, lambda case: not case[name]))):
            self.domains = wider

    def _plays_unlike_zero(self, case: Case, zeroed: Case) -> bool:
        if not (self._is_valid(case) and self._is_valid(zeroed)):
            return False
        game, game_at_zero = play_out(self.rules, case), play_out(self.rules, zeroed)
        return bool(game and game_at_zero and game.shown != game_at_zero.shown)

    def _with_letters(self, mentioned: str, others: str) -> Domains:
        in_order = mentioned[: MOST_LETTERS - 1] if others else mentioned[:MOST_LETTERS]
        in_order += others[: max(1, LEAST_LETTERS - len(in_order))]
        letters = "".join(dict.fromkeys(in_order))
        more = "".join(letter for letter in dict.fromkeys(mentioned + others) if letter not in letters)
        return self.domains | {one.name: Domain(letters=letters, more_letters=more) for one in self.without_alphabet}

    def _takes_letters(self, domains: Domains, letters: str) -> bool:
        def has_one(case: Case) -> bool:
            return any(not set(letters).isdisjoint(letters_in(case[one.name])) for one in self.without_alphabet)

        return self._are_played(self._witnesses(domains, has_one))

    def _are_played(self, witnesses: Sequence[Case]) -> bool:
        """Plays the witnesses, which raises whatever the rules raise. Returns whether there are any."""
        for case in witnesses:
            play_out(self.rules, case)
        return bool(witnesses)

    def _witnesses(
        self, domains: Domains, is_of_the_sort: Callable[[Case], bool], most: int = PLAYED_WITNESSES
    ) -> list[Case]:
        """Returns the smallest valid cases of a sort, or random ones where `valid` takes none so small."""
        space = Space(self.rules, self.free, self.held, domains)
        sizes = range(space.sizes.low, space.sizes.low + ORDERED_SIZES)
        ordered = islice(chain.from_iterable(map(space.of_size, sizes)), ORDERED_CASES)
        for candidates in (ordered, _random_cases(space)):
            if found := list(islice(filter(self._is_valid, filter(is_of_the_sort, candidates)), most)):
                return found
        return []

    def _is_valid(self, case: Case) -> bool:
        try:
            return Game(self.rules, case).valid(case)
        except RulesError:
            return False


def _random_cases(space: Space) -> Iterator[Case]:
    rng = Random(0)
    for _ in range(RANDOM_CASES):
        scale = Scale(size=rng.choice((8, 8, 30, 200)), length=rng.randint(0, 12), top=rng.choice((3, 30, 200)))
        if case := space.build(partial(space.random_value, rng=rng, scale=scale)):
            yield case
