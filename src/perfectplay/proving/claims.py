"""A formula that is to be proved, and its value as a term."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from perfectplay.checking.formulas import Formula, FormulaClaim
from perfectplay.ir.source import function_from
from perfectplay.ir.tree import Function
from perfectplay.ir.types import INTEGERS, STR, without_none
from perfectplay.judge.words import JudgeWords
from perfectplay.model.game import WINNERS
from perfectplay.model.rules import Rules
from perfectplay.proving.smt.solver import Solver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, as_number, choice, negated, term
from perfectplay.proving.symbolic.interpreter import Run, Typed, run
from perfectplay.proving.symbolic.paths import Fault
from perfectplay.proving.symbolic.sequences import truth
from perfectplay.proving.symbolic.values import Perhaps
from perfectplay.proving.turns import meaning_of


class Claim(NamedTuple):
    function: Callable[..., Any]
    by_place: Sequence[str]
    keywords: Sequence[str]
    text: str
    in_python: FormulaClaim

    @property
    def names(self) -> list[str]:
        return [*self.by_place, *self.keywords]

    def call(self, values: Sequence[Any]) -> Any:
        """With a value for each of its names."""
        count = len(self.by_place)
        return self.function(*values[:count], **dict(zip(self.keywords, values[count:], strict=True)))


def claim_of(rules: Rules, formula: Formula | None, grundy: bool = False, text: str = "") -> Claim:
    """With no formula, the file's own."""
    as_asked = replace(rules, scoring=True, ask="score") if grundy else rules
    in_python = FormulaClaim(as_asked, formula, JudgeWords.of(rules, None, ""))
    if formula is None:
        text = f"the function at {rules.hooks['formula'].place}"
    elif isinstance(formula, str):
        text = formula.strip()
    text = text or getattr(formula, "__name__", "the function")
    return Claim(in_python.function, in_python.by_place, in_python.keywords, text, in_python)


def claim_in(source: str, rules: Rules, grundy: bool, text: str) -> Claim:
    """For the Python that `guess` prints."""
    return claim_of(rules, function_from(source, "formula", "the formula"), grundy, text)


def value_of(
    function: Function, arguments: Sequence[Typed], rules: Rules, is_a_number: bool, solver: Solver, hint: Term
) -> Run:
    """A number, or else a winner as its value for P1."""
    value, faults = run(function, arguments, solver, hint)
    if value is None:
        return Run(None, faults)
    is_there, value = value if isinstance(value, Perhaps) else (TRUE, value)
    kind, is_known = without_none(function.result.type), TRUE
    if kind in INTEGERS:
        value = as_number(value) if is_a_number else choice(truth(value), term(1), term(-1))
    elif kind == STR and not is_a_number:
        said = list(rules.say or ())
        meanings = {word: worth for word, worth in zip(said, (1, -1, 0), strict=False) if said.count(word) == 1}
        value, is_known = meaning_of(value, meanings | {winner: worth for worth, winner in WINNERS.items()})
    else:
        value, is_known = None, FALSE
    no_answer = Fault(negated(all_of(is_there, is_known)), "the formula may give what is no answer", "", False)
    return Run(value, [*faults, no_answer])
