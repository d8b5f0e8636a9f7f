"""A scan by a small automaton, learnt by asking search about short words, as in Angluin's L*.

The symbols are a string's letters, or classes of a list's numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from math import log2
from typing import Any, NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer, as_number
from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import LIST, STRING, Expr, Op, apply, constant, evaluate, variable
from perfectplay.synthesis.fit import BITS
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import BACKWARDS, REMAINDERS
from perfectplay.synthesis.items import numbers_beside, with_values
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.library.lists import capped
from perfectplay.synthesis.library.strings import places_in
from perfectplay.synthesis.outline import Outline, code_words, decoded, winners_among

MOST_STATES = 12
MOST_SYMBOLS = 4
MOST_ANSWERS = 6
WORD_WORK = 30_000
AUTOMATON_COST = 3
CAPPED = Op("li>l", None, capped)
PLACES_IN = Op("ss>l", None, places_in)
METHOD = "scan"

Word = tuple[int, ...]
Ask = Callable[[Word], Answer | None]
"""A function that gives the answer for a word of symbols, or None if the word is no valid input."""


def automaton_value(symbols: Numbers, kinds: int, moves: Numbers, values: Numbers) -> int:
    state = 0
    for symbol in symbols:
        state = moves[state * kinds + symbol]
    return values[state]


class Reading(NamedTuple):
    """How a case is read as a word."""

    symbols: Expr
    kinds: int
    value_for: Callable[[Word], Any]
    """A function from a word of symbols to a value of the argument that reads so."""


class Automaton(NamedTuple):
    moves: dict[tuple[int, int], int]
    answers: list[Answer | None]
    """The answer in each state, or None where no valid input ends."""

    def answer(self, word: Word) -> Answer | None:
        state = 0
        for symbol in word:
            state = self.moves[state, symbol]
        return self.answers[state]


class _TooHard(Exception):
    """The automaton takes too many states, or words that search cannot finish."""


def by_automaton(search: FormulaSearch) -> Formula | None:
    if search.kind == "several" or len(set(search.samples[1])) > MOST_ANSWERS:
        return None
    sources = [one for one in search.cases.free if one.shape.grammar_type in (LIST, STRING)]
    if len(sources) != 1 or numbers_beside([sources[0].name], search.cases) != [] or not search.cases.from_shapes:
        return None
    search.report("trying an automaton")
    return search.refined(lambda: _candidates(search, sources[0].name))


def _candidates(search: FormulaSearch, name: str) -> Iterator[Formula]:
    cases, answers = search.samples
    for reading in _readings(search, name):
        examples: dict[Word, Answer] = {}
        words = (tuple(evaluate(reading.symbols, case)) for case in cases)
        if any(examples.setdefault(word, answer) != answer for word, answer in zip(words, answers, strict=True)):
            continue
        if automaton := _learnt_in_time(search, _asking(search, name, reading, cases[0]), reading.kinds, examples):
            yield _formula(search, reading, automaton)


def _learnt_in_time(search: FormulaSearch, ask: Ask, kinds: int, examples: dict[Word, Answer]) -> Automaton | None:
    found = []
    with suppress(_TooHard, PerfectPlayError):
        search.brute_force.until(search.fitting_deadline, lambda: found.append(_learnt(cache(ask), kinds, examples)))
    return found[0] if found else None


def _readings(search: FormulaSearch, name: str) -> Iterator[Reading]:
    for reading in _forward_readings(search, name):
        yield reading
        yield Reading(apply(BACKWARDS, reading.symbols), reading.kinds, _backwards(reading.value_for))


def _backwards(value_for: Callable[[Word], Any]) -> Callable[[Word], Any]:
    return lambda word: value_for(word[::-1])


def _forward_readings(search: FormulaSearch, name: str) -> Iterator[Reading]:
    if search.cases.rules.arguments[name].shape.grammar_type == STRING:
        letters = search.cases.rules.alphabet_of(name) or ""
        if 0 < len(letters) <= MOST_SYMBOLS and letters.isascii():
            symbols = apply(PLACES_IN, variable(name), letters)
            yield Reading(symbols, len(letters), lambda word: "".join(letters[symbol] for symbol in word))
        return
    numbers = sorted({number for case in search.samples[0] for number in case[name]}, reverse=True)
    for kinds in range(2, MOST_SYMBOLS + 1):
        for symbols in (apply(REMAINDERS, variable(name), kinds), apply(CAPPED, variable(name), kinds - 1)):
            least = {evaluate(symbols, {name: (number,)})[0]: number for number in numbers}
            yield Reading(symbols, kinds, _spelling(least))


def _spelling(least: dict[int, int]) -> Callable[[Word], Any]:
    """Returns a function from a word to a list of numbers, which gives None for a symbol that no number has."""
    return lambda word: tuple(least[symbol] for symbol in word) if least.keys() >= set(word) else None


def _asking(search: FormulaSearch, name: str, reading: Reading, some_case: Case) -> Ask:
    def ask(word: Word) -> Answer | None:
        value = reading.value_for(word)
        if value is None or not search.cases.valid(case := with_values(some_case, {name: value}, search.cases)):
            return None
        answer = search.part_of(search.brute_force.answer(case, WORD_WORK))
        if answer is None:
            raise _TooHard
        return answer

    return ask


def _learnt(ask: Ask, kinds: int, examples: dict[Word, Answer]) -> Automaton:
    """Learns an automaton. Words share a state until an ending tells them apart, and each mistake adds endings."""
    endings: list[Word] = [()]
    while True:
        automaton = _automaton(ask, kinds, endings)
        mistakes = [word for word, answer in examples.items() if automaton.answer(word) != answer]
        if not mistakes:
            return automaton
        word = min(mistakes, key=len)
        new = [word[at:] for at in reversed(range(len(word))) if word[at:] not in endings]
        if not new:
            raise _TooHard
        endings.append(new[0])


def _automaton(ask: Ask, kinds: int, endings: Sequence[Word]) -> Automaton:
    words: list[Word] = [()]
    states = {tuple(map(ask, endings)): 0}
    moves = {}
    for state, word in enumerate(words):
        for symbol in range(kinds):
            behaviour = tuple(ask((*word, symbol, *ending)) for ending in endings)
            if behaviour not in states:
                states[behaviour] = len(words)
                words.append((*word, symbol))
            moves[state, symbol] = states[behaviour]
        if len(words) > MOST_STATES:
            raise _TooHard
    return Automaton(moves, list(map(ask, words)))


def _formula(search: FormulaSearch, reading: Reading, automaton: Automaton) -> Formula:
    winners = winners_among(automaton.answers)
    values = tuple(winners.index(one) if isinstance(one, str) else as_number(one or 0) for one in automaton.answers)
    moves = tuple(automaton.moves.values())
    explanation = (
        f"It starts in state 0, and on a symbol goes to entry {reading.kinds} * state + symbol, counting from 0, "
        f"of the list {', '.join(map(str, moves))}. "
        f"The states' values{code_words(winners)} are {', '.join(map(str, values))}."
    )
    phrase = f"the value at which an automaton ends on {search.writer.said(reading.symbols)}"
    operands = [reading.symbols, *map(constant, (reading.kinds, moves, values))]
    value = Outline(search.variables).called(automaton_value, operands, {}, phrase, explanation)
    return decoded(value, winners, AUTOMATON_COST + len(moves) * log2(len(values) + 1) / BITS / 2, METHOD)
