"""A guessed formula: a list of cases, each a guard with its result, and the typed function that it stands for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from perfectplay.compiler.backends.readable.prose import in_words
from perfectplay.compiler.builders import choice, literal
from perfectplay.compiler.tree import Call, Expression, Function, If, Return, Statement, Variable, walk
from perfectplay.compiler.types import ANY, INT, Slot
from perfectplay.model.game import WINNERS
from perfectplay.model.move import Answer
from perfectplay.model.rules import Argument
from perfectplay.synthesis.expr import TYPES, Expr, Op, apply, constant, opposite, typed
from perfectplay.synthesis.grammar import BOTH, DIFFER, EITHER

Variables = Mapping[str, Variable]
Say = Mapping[str, object] | None
AS_TRUTHS: Mapping[str, object] = {"P1": True, "P2": False}


class WinnerChoice(NamedTuple):
    test: Expr
    yes: str
    no: str


class Rule(NamedTuple):
    guard: tuple[Expr, ...]
    """Conditions that must all hold. The last rule has none."""
    result: Expr | WinnerChoice | str


@dataclass(frozen=True)
class Formula:
    rules: tuple[Rule, ...]
    cost: float
    method: str = "closed form"

    @classmethod
    def of(cls, result: Expr | WinnerChoice | str, cost: float, method: str = "closed form") -> "Formula":
        return cls((Rule((), result),), cost, method)

    @property
    def winners(self) -> set[str]:
        results = (rule.result[1:] if isinstance(rule.result, WinnerChoice) else [rule.result] for rule in self.rules)
        return {one for result in results for one in result if isinstance(one, str)}

    @property
    def names(self) -> set[str]:
        return {part.name for part in self.parts if part.name}

    @property
    def parts(self) -> set[Expr]:
        return {part for expr in self._expressions() for part in expr.walk()}

    def function(self, name: str, variables: Variables, say: Say = None) -> Function:
        """Builds the formula's typed function. `say` gives what it returns for each winner."""

        def said(winner: str) -> Expression:
            return literal((say or {}).get(winner, winner))

        def value(result: Expr | WinnerChoice | str) -> Expression:
            if not isinstance(result, WinnerChoice):
                return said(result) if isinstance(result, str) else typed(result, variables)
            test = typed(result.test, variables)
            return test if say is AS_TRUTHS else choice(test, said(result.yes), said(result.no))

        return _cases(name, variables, [(guard, value(result)) for guard, result in _folded(self.rules)])

    def branch(self, variables: Variables) -> Function:
        """Builds a function that returns the number of the rule that decides."""
        return _cases("branch", variables, [(rule.guard, literal(at)) for at, rule in enumerate(self.rules)])

    def inner(self, name: str, variables: Variables, subject: str, kept: int = 0, say: Say = None) -> Function:
        """Builds a function for another formula to call. It takes the first `kept` variables, and those it reads."""
        taken = {one: variables[one] for at, one in enumerate(variables) if at < kept or one in self.names}
        function = self.function(name, taken, say)
        codes = None if say is AS_TRUTHS else say
        function.phrase, function.explanation = subject, self.sentences(taken, subject, codes)
        return function

    def words(self, variables: Variables, subject: str) -> str:
        """Writes the formula in prose, with the explanations of all that it calls."""
        explanations = dict.fromkeys(_explanations(self.function("formula", variables)))
        return " ".join([self.sentences(variables, subject), *explanations])

    def sentences(self, variables: Variables, subject: str, codes: Say = None) -> str:
        """Writes the rules in prose. With `codes`, each winner is given as its number."""

        def clause(*tests: Expr) -> str:
            return in_words(typed(all_of(tests), variables))

        def said(result: Expr | WinnerChoice | str) -> str:
            if isinstance(result, WinnerChoice):
                otherwise = "" if result[1:] == ("P1", "P2") and not codes else f", and else {said(result.no)}"
                return f"{said(result.yes)} exactly when {clause(result.test)}{otherwise}"
            if codes and isinstance(result, str):
                return f"{subject} is {codes[result]}"
            if result in WINNERS.values():
                return "it is a draw" if result == "draw" else f"{result} wins"
            return f"{subject} is {repr(result) if isinstance(result, str) else clause(result)}"

        *guarded, default = _folded(self.rules)
        sentences = [
            f"{'Else if' if at else 'If'} {clause(*guard)}, {said(result)}."
            for at, (guard, result) in enumerate(guarded)
        ]
        last = said(default.result)
        if guarded or isinstance(default.result, str):
            last = f"{'Otherwise' if guarded else 'Always,'} {last}"
        return " ".join([*sentences, f"{last[0].upper()}{last[1:]}."])

    def _expressions(self) -> Iterator[Expr]:
        for guard, result in self.rules:
            yield from guard
            if not isinstance(result, str):
                yield result.test if isinstance(result, WinnerChoice) else result


def variables_for(arguments: Sequence[Argument]) -> dict[str, Variable]:
    return typed_variables({one.name: one.shape.grammar_type or "" for one in arguments})


def typed_variables(types: Mapping[str, str]) -> dict[str, Variable]:
    return {name: Variable(name, Slot(TYPES.get(letter, ANY))) for name, letter in types.items()}


def number_variable(name: str) -> Variable:
    return Variable(name, Slot(INT))


def result_of(answer: Answer) -> Expr | str:
    return answer if isinstance(answer, str) else constant(answer)


def all_of(tests: Sequence[Expr], op: Op = BOTH) -> Expr:
    return reduce(lambda left, right: apply(op, left, right), tests)


def negated(test: Expr) -> Expr:
    return apply(DIFFER, test.args[0], opposite(test.args[1])) if test.op is DIFFER else opposite(test)


def _explanations(function: Function) -> Iterator[str]:
    if function.explanation:
        yield function.explanation
    for node in walk(*function.body):
        if isinstance(node, Call):
            yield from _explanations(node.function)


def _cases(name: str, variables: Variables, cases: Sequence[tuple[tuple[Expr, ...], Expression]]) -> Function:
    body: list[Statement] = [
        If(typed(all_of(guard), variables), [Return(value)]) if guard else Return(value) for guard, value in cases
    ]
    return Function(name, list(variables.values()), body, Slot(cases[-1][1].type))


def _folded(rules: Sequence[Rule]) -> list[Rule]:
    """Tidies rules for reading: choices ask whether P1 wins, and a lone guard joins the last rule."""
    tidy = [
        Rule(guard, WinnerChoice(negated(result.test), result.no, result.yes))
        if isinstance(result, WinnerChoice) and result.no == "P1"
        else Rule(guard, result)
        for guard, result in rules
    ]
    if len(tidy) == 2 and tidy[0].result in ("P1", "P2"):
        (guard, winner), rest = tidy[0], tidy[1].result
        test = all_of(guard) if winner == "P1" else all_of([opposite(part) for part in guard], EITHER)
        if isinstance(rest, WinnerChoice) and rest[1:] == ("P1", "P2"):
            return [Rule((), WinnerChoice(apply(EITHER if winner == "P1" else BOTH, test, rest.test), "P1", "P2"))]
        if rest in ("P1", "P2") and rest != winner:
            return [Rule((), WinnerChoice(test, "P1", "P2"))]
    return tidy
