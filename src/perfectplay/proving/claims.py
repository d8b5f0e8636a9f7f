"""A formula that is to be proved, and its value as a term."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Function
from perfectplay.compiler.types import INTEGERS, STR, without_none
from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.game import WINNERS
from perfectplay.model.rules import Rules
from perfectplay.proving.smt.solver import SmtSolver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, as_number, choice, negated, term
from perfectplay.proving.symbolic.interpreter import SymbolicResult, Typed, run
from perfectplay.proving.symbolic.paths import SymbolicFault
from perfectplay.proving.symbolic.sequences import truth
from perfectplay.proving.symbolic.values import OptionalValue
from perfectplay.proving.turns import meaning_of
from perfectplay.testing.formulas import Formula, FormulaClaim


class ProofClaim(NamedTuple):
    function: Callable[..., Any]
    by_place: Sequence[str]
    keywords: Sequence[str]
    text: str
    in_python: FormulaClaim

    @property
    def names(self) -> list[str]:
        return [*self.by_place, *self.keywords]

    def call(self, values: Sequence[Any]) -> Any:
        count = len(self.by_place)
        return self.function(*values[:count], **dict(zip(self.keywords, values[count:], strict=True)))


def claim_of(rules: Rules, formula: Formula | None, grundy: bool = False, text: str = "") -> ProofClaim:
    """Makes the claim of a formula, which is the file's own by default."""
    as_asked = replace(rules, scoring=True, ask="score") if grundy else rules
    in_python = FormulaClaim(as_asked, formula, OutputFormat.of(rules, None, ""))
    if formula is None:
        text = f"the function at {rules.hooks['formula'].place}"
    elif isinstance(formula, str):
        text = formula.strip()
    text = text or getattr(formula, "__name__", "the function")
    return ProofClaim(in_python.function, in_python.by_place, in_python.keywords, text, in_python)


def claim_in(source: str, rules: Rules, grundy: bool, text: str) -> ProofClaim:
    """Makes the claim of the Python that `guess` prints."""
    return claim_of(rules, function_from(source, "formula", "the formula"), grundy, text)


def value_of(
    function: Function, arguments: Sequence[Typed], rules: Rules, is_a_number: bool, solver: SmtSolver, hint: Term
) -> SymbolicResult:
    """Runs a formula on terms. The result is a number, or else a winner as its value for P1."""
    value, faults = run(function, arguments, solver, hint)
    if value is None:
        return SymbolicResult(None, faults)
    is_there, value = value if isinstance(value, OptionalValue) else (TRUE, value)
    kind, is_known = without_none(function.result.type), TRUE
    if kind in INTEGERS:
        value = as_number(value) if is_a_number else choice(truth(value), term(1), term(-1))
    elif kind == STR and not is_a_number:
        said = list(rules.say or ())
        meanings = {word: worth for word, worth in zip(said, (1, -1, 0), strict=False) if said.count(word) == 1}
        value, is_known = meaning_of(value, meanings | {winner: worth for worth, winner in WINNERS.items()})
    else:
        value, is_known = None, FALSE
    no_answer = SymbolicFault(negated(all_of(is_there, is_known)), "the formula may give what is no answer", "", False)
    return SymbolicResult(value, [*faults, no_answer])
